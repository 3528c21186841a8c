/* Drop the Triples: perfect triples first, then the best way to use the cards left over. */
#include <stdio.h>

#define HANDS 1594323 /* 3^13: at most two cards of each value are left */

static int power[14];
static signed char known[HANDS]; /* the answer plus one, or 0 */

static int common(int left[14], int hand) {
    if (hand == 0) return 0;
    if (known[hand]) return known[hand] - 1;
    int a = 1;
    while (left[a] == 0) a++;
    left[a]--;
    int rest = hand - power[a];
    int best = common(left, rest);
    for (int b = a; b <= 13; b++) {
        if (left[b] == 0) continue;
        left[b]--;
        for (int c = b; c <= 13 && c < a + b; c++) {
            if (left[c] == 0) continue;
            left[c]--;
            int with = 1 + common(left, rest - power[b] - power[c]);
            if (with > best) best = with;
            left[c]++;
        }
        left[b]++;
    }
    left[a]++;
    known[hand] = (signed char)(best + 1);
    return best;
}

static int strength(int count[14]) {
    int perfect = 0, hand = 0;
    for (int value = 1; value <= 13; value++) {
        perfect += count[value] / 3;
        count[value] %= 3;
        hand += count[value] * power[value];
    }
    return perfect * 100 + common(count, hand);
}

int main(void) {
    power[1] = 1;
    for (int value = 2; value <= 13; value++) power[value] = power[value - 1] * 3;
    int n;
    while (scanf("%d", &n) == 1 && n > 0) {
        int count[2][14] = {{0}};
        for (int i = 0; i < n; i++) {
            int card;
            if (scanf("%d", &card) != 1) return 1;
            count[i % 2][card]++;
        }
        int first = strength(count[0]), second = strength(count[1]);
        printf("%d\n", first > second ? 1 : second > first ? 2 : 0);
    }
    return 0;
}
