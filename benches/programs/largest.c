/* A first-year exercise: the largest of some numbers, plus a constant. */
#include <stdio.h>

#define ADDED 0

static int larger(int a, int b) {
    return a > b ? a : b;
}

int main(void) {
    int count, value, best = -1000000;
    if (scanf("%d", &count) != 1) {
        return 1;
    }
    for (int i = 0; i < count; i++) {
        if (scanf("%d", &value) != 1) {
            return 1;
        }
        best = larger(best, value);
    }
    printf("%d\n", best + ADDED);
    return 0;
}
