/* Guess the Ball: the two calls, for C and C++.
 *
 *   int ask_kind(int size, int *kind);   1 if the ball is of one of kind[0] ... kind[size - 1], else 0
 *   void tell(int k);                    names the ball's kind; a wrong one ends the program
 *
 * Read the box from balls.inp or from stdin. Whatever you print goes to stderr.
 */
#ifndef GUESS_H
#define GUESS_H

/* The linker's name for a symbol, which has a prefix on some systems. */
#define GUESS_QUOTED(text) #text
#define GUESS_PREFIXED(prefix, name) __asm__(GUESS_QUOTED(prefix) name)
#define GUESS_SYMBOL(name) GUESS_PREFIXED(__USER_LABEL_PREFIX__, name)

#if defined(__cplusplus) && __cplusplus >= 201103L && !defined(GUESS_CLIENT)

/* Templates, because they alone clash with no declaration that a program makes itself, before or
 * after this file, with or without const and extern "C". */
extern "C++" {
int guess_ask_kind(int size, const int *kind) GUESS_SYMBOL("_Z8ask_kindiPi");
void guess_tell(int k) GUESS_SYMBOL("_Z4telli");

template <typename = void> int ask_kind(int size, const int *kind) {
    return guess_ask_kind(size, kind);
}

template <typename = void> void tell(int k) { guess_tell(k); }
}

#else

int ask_kind(int size, int *kind);
void tell(int k);

#endif
#endif
