/* Counts cards in bytes, which wrap at 256. */
#include <stdio.h>

int h[14];
char memo[1594323];

int best(void) {
    int key = 0, a = 0;
    for (int v = 13; v >= 1; v--) key = key * 3 + h[v], a = h[v] ? v : a;
    if (!a) return 0;
    if (memo[key]) return memo[key] - 1;
    h[a]--;
    int most = best();
    for (int b = a; b <= 13; b++)
        for (int c = b; c <= 13 && a + b > c; c++) {
            h[b]--, h[c]--;
            int got = h[b] >= 0 && h[c] >= 0 ? 1 + best() : 0;
            h[b]++, h[c]++;
            if (got > most) most = got;
        }
    h[a]++;
    memo[key] = most + 1;
    return most;
}

int score(unsigned char *count) {
    int perfect = 0;
    for (int v = 1; v <= 13; v++) perfect += count[v] / 3, h[v] = count[v] % 3;
    return 100 * perfect + best();
}

int main(void) {
    int n, card;
    while (scanf("%d", &n) == 1 && n) {
        unsigned char count[2][14] = {{0}};
        for (int i = 0; i < n && scanf("%d", &card) == 1; i++) count[i % 2][card]++;
        int first = score(count[0]), second = score(count[1]);
        printf("%d\n", first > second ? 1 : first < second ? 2 : 0);
    }
    return 0;
}
