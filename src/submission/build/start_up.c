/* Linked into C and C++ programs, so that an unset variable holds the same in every run.

   The loader leaves clock readings and random words on the stack that main will use. Zeros and
   small numbers stay as they are, and all else becomes one word that looks like an address. So a
   program that forgets to set a variable fails as it would elsewhere, but always the same way. */

#ifdef __cplusplus
extern "C"
#endif
__attribute__((constructor, no_stack_protector)) void grader_start_up(void)
{
    volatile unsigned long long stack[2048];
    volatile unsigned long long *word = stack;
    /* Tells the compiler that the array has been written. */
    __asm__ volatile("" : "+r"(word) : : "memory");
    for (unsigned at = 0; at < sizeof stack / sizeof *stack; at++) {
        if (word[at] >> 32) {
            word[at] = 0x7ffff7ffe2d0;
        }
    }
}
