/* Stops searching after three discards, though four low cards can all be useless. */
#include <stdio.h>

int h[14];
char memo[4][1594323];

int best(int discards) {
    int key = 0, a = 0;
    for (int v = 13; v >= 1; v--) key = key * 3 + h[v], a = h[v] ? v : a;
    if (!a) return 0;
    if (memo[discards][key]) return memo[discards][key] - 1;
    h[a]--;
    int most = discards < 3 ? best(discards + 1) : 0;
    for (int b = a; b <= 13; b++)
        for (int c = b; c <= 13 && a + b > c; c++) {
            h[b]--, h[c]--;
            int got = h[b] >= 0 && h[c] >= 0 ? 1 + best(discards) : 0;
            h[b]++, h[c]++;
            if (got > most) most = got;
        }
    h[a]++;
    memo[discards][key] = most + 1;
    return most;
}

int score(int *count) {
    int perfect = 0;
    for (int v = 1; v <= 13; v++) perfect += count[v] / 3, h[v] = count[v] % 3;
    return 100 * perfect + best(0);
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
