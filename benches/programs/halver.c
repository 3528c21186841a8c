/* A Guess the Ball player that costs next to nothing itself: it halves the range of kinds.
 * With a full box of 100 kinds, its questions do not depend on the order of the balls. */
#include <stdio.h>

static int number(void) {
    int value = 0;
    return scanf("%d", &value) == 1 ? value : 0;
}

int main(void) {
    static char words[101][8];
    int kinds = number(), balls = 0;
    for (int kind = 1; kind <= kinds; kind++) {
        balls += number();
        snprintf(words[kind], sizeof words[kind], " %d", kind % 1000);
    }
    for (; balls > 0; balls--) {
        int low = 1, high = kinds;
        while (low < high) {
            int middle = (low + high) / 2;
            printf("? %d", middle - low + 1);
            for (int kind = low; kind <= middle; kind++) {
                fputs(words[kind], stdout);
            }
            putchar('\n');
            fflush(stdout);
            if (number()) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        printf("! %d\n", low);
    }
    return 0;
}
