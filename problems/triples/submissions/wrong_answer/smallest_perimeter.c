/* Greedy: always takes the triangle with the smallest perimeter. */
#include <stdio.h>

int h[14];

int best(void) {
    int triples = 0;
    for (int sum = 3; sum <= 39; sum++)
        for (int a = 1; a <= 13; a++)
            for (int b = a; b <= 13; b++) {
                int c = sum - a - b;
                if (c < b || c > 13 || a + b <= c || a == c) continue;
                while (h[a] > (a == b) && h[b] > (b == c) && h[c]) h[a]--, h[b]--, h[c]--, triples++;
            }
    return triples;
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
