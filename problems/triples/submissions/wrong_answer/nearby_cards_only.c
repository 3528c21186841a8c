/* Looks for the lowest card's partners among the next ten cards only. */
#include <stdio.h>

int h[14];
char memo[1594323];

int best(void) {
    int key = 0, card[26], n = 0;
    for (int v = 1; v <= 13; v++) {
        key = key * 3 + h[v];
        for (int i = 0; i < h[v]; i++) card[n++] = v;
    }
    if (n < 3) return 0;
    if (memo[key]) return memo[key] - 1;
    h[card[0]]--;
    int most = best();
    for (int j = 2; j < n && j <= 10; j++)
        for (int i = 1; i < j; i++) {
            if (card[0] + card[i] <= card[j]) continue;
            h[card[i]]--, h[card[j]]--;
            int got = 1 + best();
            h[card[i]]++, h[card[j]]++;
            if (got > most) most = got;
        }
    h[card[0]]++;
    memo[key] = most + 1;
    return most;
}

int score(int *count) {
    int perfect = 0;
    for (int v = 1; v <= 13; v++) perfect += count[v] / 3, h[v] = count[v] % 3;
    return 100 * perfect + best();
}

int main(void) {
    int n, card;
    while (scanf("%d", &n) == 1 && n) {
        int count[2][14] = {{0}};
        for (int i = 0; i < n && scanf("%d", &card) == 1; i++) count[i % 2][card]++;
        int first = score(count[0]), second = score(count[1]);
        printf("%d\n", first > second ? 1 : first < second ? 2 : 0);
    }
    return 0;
}
