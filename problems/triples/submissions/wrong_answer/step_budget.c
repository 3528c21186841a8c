/* Gives up on a hand after 12 steps of the search, and keeps the best so far. */
#include <stdio.h>

int h[14], steps;

int best(void) {
    int a = 0, cards = 0;
    for (int v = 13; v >= 1; v--) cards += h[v], a = h[v] ? v : a;
    if (cards < 3) return 0;
    steps++;
    h[a]--;
    int most = 0;
    for (int b = a; b <= 13; b++)
        for (int c = b; c <= 13 && a + b > c && most < cards / 3 && (!most || steps < 12); c++) {
            h[b]--, h[c]--;
            int got = h[b] >= 0 && h[c] >= 0 ? 1 + best() : 0;
            h[b]++, h[c]++;
            if (got > most) most = got;
        }
    if (most < (cards - 1) / 3 && (!most || steps < 12)) {
        int got = best();
        if (got > most) most = got;
    }
    h[a]++;
    return most;
}

int score(int *count) {
    int perfect = 0;
    for (int v = 1; v <= 13; v++) perfect += count[v] / 3, h[v] = count[v] % 3;
    steps = 0;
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
