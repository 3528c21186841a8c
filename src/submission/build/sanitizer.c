/* Linked into a sanitized program. It sends the sanitizers' reports to a descriptor of their own,
   since a program may close or redirect its stderr. report.rs reads what it writes. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { REPORTS = 127 };

/* The one process whose leaks count. A child's memory is mostly a copy of its parent's. */
static pid_t checked;

const char *__asan_default_options(void)
{
    return "exitcode=213:allocator_may_return_null=1:handle_abort=1:handle_sigill=1:"
           "detect_stack_use_after_return=1:detect_odr_violation=0:quarantine_size_mb=64:"
           "print_legend=0:color=never:external_symbolizer_path='':stack_trace_format='#%n|%l|%s|%f'";
}

const char *__ubsan_default_options(void) { return "external_symbolizer_path='':exitcode=213"; }

__attribute__((constructor(101))) void grader_sanitizer_start(void)
{
    if (getenv("GRADER_CHECK_LEAKS")) {
        checked = getpid();
        unsetenv("GRADER_CHECK_LEAKS");
    }
    dprintf(REPORTS, "grader-sanitizer-started\n");
}

/* These two come just before the last thing that a process prints. */
void __asan_on_error(void) { dup2(REPORTS, STDERR_FILENO); }

int __lsan_is_turned_off(void)
{
    if (getpid() != checked) {
        return 1;
    }
    dup2(REPORTS, STDERR_FILENO);
    return 0;
}

void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);

/* The program goes on after these. */
void __ubsan_on_report(void)
{
    const char *kind, *message, *file;
    unsigned line, column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    dprintf(REPORTS, "grader-ubsan|%s|%u|%s|%s\n", kind, line, file, message);
}

__attribute__((noinline)) static void clear_stack(void)
{
    volatile char *volatile words[8192];
    for (unsigned at = 0; at < sizeof words / sizeof *words; at++) {
        words[at] = NULL;
    }
}

int __real_main(int count, char **arguments, char **environment);

/* A pointer that main left behind on the stack would hide a leak, or not, by luck. */
int __wrap_main(int count, char **arguments, char **environment)
{
    int status = __real_main(count, arguments, environment);
    clear_stack();
    return status;
}

#ifdef __cplusplus
}
#endif
