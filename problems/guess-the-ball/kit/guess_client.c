/* Guess the Ball: ask_kind and tell, spoken over the pipes to the computer.
 *
 * Link it as a static archive after your own code, as the Makefile does. A program that speaks the
 * protocol itself then never pulls it in.
 */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GUESS_CLIENT
#include "guess.h"

static FILE *from_computer;
static FILE *to_computer;
static int kinds;

static void give_up(const char *reason) {
    fprintf(stderr, "guess_client: %s\n", reason);
    exit(1);
}

/* It stops at the line's end, because nothing more arrives until the next question. */
static int receive(void) {
    char line[32];
    if (!fgets(line, sizeof line, from_computer)) {
        give_up("the computer is not there; run the program through play.py or grader");
    }
    return atoi(line);
}

/* Priority 101 is the earliest, so this runs before the constructors of C++ globals. It avoids
 * read, open and dup, since programs often use those names for things of their own. */
__attribute__((constructor(101))) static void take_the_pipes(void) {
    if (isatty(STDIN_FILENO)) {
        give_up("this program plays against the computer; run it through play.py or grader");
    }
    from_computer = fdopen(fcntl(STDIN_FILENO, F_DUPFD, 3), "r");
    to_computer = fdopen(fcntl(STDOUT_FILENO, F_DUPFD, 3), "w");
    if (!from_computer || !to_computer || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) {
        give_up("cannot take over stdin and stdout");
    }
    kinds = receive();
    for (int kind = 0; kind < kinds; kind++) {
        receive();
    }
    if (!freopen("balls.inp", "r", stdin)) {
        give_up("cannot read balls.inp in the working directory");
    }
}

static int send_question(int size, const int *kind) {
    fprintf(to_computer, "? %d", size);
    /* A size out of range goes alone: the computer objects to it, and the array may be shorter. */
    if (size <= kinds && kind) {
        for (int index = 0; index < size; index++) {
            fprintf(to_computer, " %d", kind[index]);
        }
    }
    fputc('\n', to_computer);
    fflush(to_computer);
    return receive();
}

static void send_answer(int k) {
    fprintf(to_computer, "! %d\n", k);
    fflush(to_computer);
}

/* The names that C++ gives the two calls when a program declares them without extern "C". */
int guess_cpp_ask_kind(int size, const int *kind) GUESS_SYMBOL("_Z8ask_kindiPi");
int guess_cpp_ask_const_kind(int size, const int *kind) GUESS_SYMBOL("_Z8ask_kindiPKi");
void guess_cpp_tell(int k) GUESS_SYMBOL("_Z4telli");

/* Weak, so that a program's own function of the same name wins. */
#define WEAK __attribute__((weak))

WEAK int ask_kind(int size, int *kind) { return send_question(size, kind); }
WEAK int guess_cpp_ask_kind(int size, const int *kind) { return send_question(size, kind); }
WEAK int guess_cpp_ask_const_kind(int size, const int *kind) { return send_question(size, kind); }
WEAK void tell(int k) { send_answer(k); }
WEAK void guess_cpp_tell(int k) { send_answer(k); }

#ifdef __cplusplus
}
#endif
