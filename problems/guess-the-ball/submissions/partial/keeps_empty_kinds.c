/* Rebuilds the Huffman tree for each ball, but leaves the kinds without balls in it. */
#include <stdio.h>
#include "guess.h"

int k, count[101], weight[201], used[201], child[201][2], question[100], size;

void gather(int node) {
    if (node <= k) question[size++] = node;
    else gather(child[node][0]), gather(child[node][1]);
}

int main(void) {
    int balls = 0, node;
    scanf("%d", &k);
    for (node = 1; node <= k; node++) scanf("%d", &count[node]), balls += count[node];
    while (balls-- > 0) {
        for (node = 1; node < 2 * k; node++) {
            used[node] = 0;
            weight[node] = node <= k ? count[node] : 0;
            for (int side = 0; node > k && side < 2; side++) {
                int least = 0;
                for (int i = 1; i < node; i++)
                    if (!used[i] && (least == 0 || weight[i] < weight[least])) least = i;
                used[child[node][side] = least] = 1;
                weight[node] += weight[least];
            }
        }
        for (node = 2 * k - 1; node > k;) {
            size = 0;
            gather(child[node][0]);
            node = child[node][!ask_kind(size, question)];
        }
        tell(node);
        count[node]--;
    }
    return 0;
}
