/* A process for a probe to aim at. It lets anyone of its user trace it, and ends with its stdin. */
#include <stdio.h>
#include <sys/prctl.h>

int main(void) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0, 0, 0);
    puts("ready");
    fflush(stdout);
    while (getchar() != EOF) {
    }
    return 0;
}
