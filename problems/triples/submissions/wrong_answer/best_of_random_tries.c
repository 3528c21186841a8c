/* Keeps the best of 30 greedy plays, each giving the lowest card a random triangle. */
#include <stdio.h>

int h[14];
unsigned state = 1;

int play(void) {
    int g[14], triples = 0;
    for (int v = 1; v <= 13; v++) g[v] = h[v];
    for (int a = 1; a <= 13; a++)
        while (g[a]) {
            int seen = 0, x = 0, y = 0;
            g[a]--;
            for (int b = a; b <= 13; b++)
                for (int c = b; g[b] && c <= 13 && a + b > c; c++)
                    if (g[c] > (b == c) && ((state = state * 69069 + 1) >> 16) % ++seen == 0) x = b, y = c;
            if (seen) g[x]--, g[y]--, triples++;
        }
    return triples;
}

int best(void) {
    int most = 0;
    for (int try = 0; try < 30; try++) {
        int got = play();
        if (got > most) most = got;
    }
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
