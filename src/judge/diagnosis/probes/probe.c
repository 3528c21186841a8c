/* Linked into a C or C++ program that ran out of time, with AddressSanitizer, which names the lines.
   spinning.rs describes what it prints. */

#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
#include <iostream>
extern "C"
#endif
void __sanitizer_symbolize_pc(void *address, const char *format, char *text, size_t size);

enum { DELAY_MS = 1234, SAMPLES = 16, DEPTH = 32, FRAMES_SHOWN = 5 };

static void *stacks[SAMPLES][DEPTH];
static int depths[SAMPLES];
static int taken, ends_met;

/* Whether the program has met the end of its input since the last call. */
static int met_the_end(void)
{
    int met = feof_unlocked(stdin);
    clearerr_unlocked(stdin);
#ifdef __cplusplus
    if (std::cin.eof() && std::cin.fail()) {
        met = 1;
        std::cin.clear();
    }
#endif
    return met;
}

static void print_samples(void)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        dprintf(STDERR_FILENO, "\ngrader-sample");
        for (int depth = 0, shown = 0; depth < depths[sample] && shown < FRAMES_SHOWN; depth++) {
            char place[256];
            __sanitizer_symbolize_pc(stacks[sample][depth], "%s:%l", place, sizeof place);
            if (!strstr(place, "/usr/") && !strstr(place, "../") && !strstr(place, "probe.c") && place[0] != '<') {
                const char *slash = strrchr(place, '/');
                dprintf(STDERR_FILENO, "\t%s", slash ? slash + 1 : place);
                shown++;
            }
        }
    }
    dprintf(STDERR_FILENO, "\n%s\n", ends_met > SAMPLES / 2 ? "grader-past-end" : "");
}

static void take_sample(int signal_number)
{
    (void)signal_number;
    ends_met += met_the_end();
    depths[taken] = backtrace(stacks[taken], DEPTH);
    if (++taken == SAMPLES) {
        print_samples();
        _exit(1);
    }
}

/* First of all, as a function's driver makes its call from a constructor. */
#ifdef __cplusplus
extern "C"
#endif
__attribute__((constructor(101))) void grader_probe_start(void)
{
    const struct itimerval timer = {{0, 1000}, {DELAY_MS / 1000, DELAY_MS % 1000 * 1000}};
    /* The first call loads a library, which a signal handler must not. */
    backtrace(stacks[0], DEPTH);
    /* Endless output must not end the run first. A dialogue, whose input is a pipe, needs its output. */
    if (lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    }
    signal(SIGPROF, take_sample);
    setitimer(ITIMER_PROF, &timer, NULL);
}
