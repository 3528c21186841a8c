/* Right: tries the lowest card in every triangle and in none, and remembers each hand. */
#include <stdio.h>

enum { KING = 13, HANDS = 1594323 };

static int hand[KING + 1];
static unsigned char memory[HANDS]; /* The answer plus one, or 0 if unknown. */

static int most_triples(void) {
    int key = 0, a = 0;
    for (int value = KING; value >= 1; value--) {
        key = key * 3 + hand[value];
        if (hand[value] > 0) a = value;
    }
    if (a == 0) return 0;
    if (memory[key] > 0) return memory[key] - 1;
    hand[a]--;
    int best = most_triples();
    for (int b = a; b <= KING; b++) {
        if (hand[b] == 0) continue;
        hand[b]--;
        for (int c = b; c <= KING && c < a + b; c++) {
            if (hand[c] == 0) continue;
            hand[c]--;
            int triples = 1 + most_triples();
            if (triples > best) best = triples;
            hand[c]++;
        }
        hand[b]++;
    }
    hand[a]++;
    memory[key] = (unsigned char)(best + 1);
    return best;
}

/* A hand holds eight common triples at most, so ten points put perfect ones first. */
static int score(const int *drawn) {
    int perfect = 0;
    for (int value = 1; value <= KING; value++) {
        perfect += drawn[value] / 3;
        hand[value] = drawn[value] % 3;
    }
    return 10 * perfect + most_triples();
}

int main(void) {
    int n, card;
    while (scanf("%d", &n) == 1 && n != 0) {
        int drawn[2][KING + 1] = {{0}};
        for (int turn = 0; turn < n && scanf("%d", &card) == 1; turn++) drawn[turn % 2][card]++;
        int first = score(drawn[0]), second = score(drawn[1]);
        printf("%d\n", first > second ? 1 : first < second ? 2 : 0);
    }
    return 0;
}
