/* Drop the Triples: starter code in C. */
#include <stdio.h>

enum { MOST_CARDS = 10000 };

/* Returns 1 or 2 for the player who wins, or 0 for a tie. The first player draws cards[0]. */
static int winner(const int *cards, int n) {
    /* Your solution goes here. */
    (void)cards;
    (void)n;
    return 0;
}

int main(void) {
    static int cards[MOST_CARDS];
    int n;
    while (scanf("%d", &n) == 1 && n != 0) {
        for (int i = 0; i < n; i++) {
            if (scanf("%d", &cards[i]) != 1) return 1;
        }
        printf("%d\n", winner(cards, n));
    }
    return 0;
}
