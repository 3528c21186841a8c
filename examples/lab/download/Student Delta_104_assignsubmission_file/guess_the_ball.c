/* Sorts the kinds and cuts where the weight is most even (Shannon-Fano), which is not Huffman. */
#include <stdio.h>
#include <stdlib.h>
#include "guess.h"

int count[101], order[100];

int heavier(const void *a, const void *b) { return count[*(const int *)b] - count[*(const int *)a]; }

int find(int *kinds, int n) {
    int total = 0, sum, cut = 1;
    if (n == 1) return kinds[0];
    for (int i = 0; i < n; i++) total += count[kinds[i]];
    sum = count[kinds[0]];
    while (abs(total - 2 * (sum + count[kinds[cut]])) < abs(total - 2 * sum)) sum += count[kinds[cut++]];
    return ask_kind(cut, kinds) ? find(kinds, cut) : find(kinds + cut, n - cut);
}

int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &count[order[i] = i + 1]);
    for (;;) {
        qsort(order, n, sizeof(int), heavier);
        while (n > 0 && count[order[n - 1]] == 0) n--;
        if (n == 0) return 0;
        int kind = find(order, n);
        tell(kind);
        count[kind]--;
    }
}
