/* computer INPUT: the least that can answer halver.c, in the Kattis convention. It checks no waste. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int kinds = 0, count = 0, balls[1000], total = 0;
    char line[1024];
    FILE *box = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!box) {
        return 1;
    }
    if (fscanf(box, "%d", &kinds) == 1) {
        printf("%d\n", kinds);
    }
    for (int kind = 1; kind <= kinds && fscanf(box, "%d", &count) == 1; kind++) {
        printf("%d\n", count);
        for (; count > 0 && total < 1000; count--) {
            balls[total++] = kind;
        }
    }
    fclose(box);
    fflush(stdout);
    while (total > 0 && fgets(line, sizeof line, stdin)) {
        char *rest = NULL;
        long size = strtol(line + 1, &rest, 10), first = strtol(rest, NULL, 10);
        if (line[0] == '?') {
            puts(first <= balls[total - 1] && balls[total - 1] < first + size ? "1" : "0");
            fflush(stdout);
        } else if (size != balls[--total]) {
            return 43;
        }
    }
    return total == 0 ? 42 : 43;
}
