/* Wrong on purpose: a sanitizer that does not catch this cannot be trusted with a mark.
   It leaks a block, and with an argument it first writes past the block's end. */
#include <stdlib.h>

int main(int count, char **arguments)
{
    volatile char *block = (volatile char *)malloc(1);
    if (block) {
        block[count - 1] = arguments[0][0];
    }
    /* cppcheck-suppress memleak */
    return 0;
}
