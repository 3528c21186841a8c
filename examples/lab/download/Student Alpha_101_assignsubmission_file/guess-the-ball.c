/* Written to the 2002 handout: it declares the two calls itself and opens balls.inp. */
#include <stdio.h>

int ask_kind(int size, int *kind);
void tell(int k);

static int kinds, count[101], weight[201], parent[201];

/* The lightest node that has balls and no parent yet, or 0. It becomes a child of `fork`. */
static int adopt_lightest(int fork) {
    int best = 0, node;
    for (node = 1; node < fork; node++)
        if (weight[node] > 0 && !parent[node] && (!best || weight[node] < weight[best])) best = node;
    parent[best] = fork;
    return best;
}

static int find_ball(void) {
    int left[201] = {0}, right[201] = {0}, node, kind;
    for (node = 1; node <= 200; node++) {
        weight[node] = node <= kinds ? count[node] : 0;
        parent[node] = 0;
    }
    for (node = kinds + 1;; node++) {
        left[node] = adopt_lightest(node);
        right[node] = adopt_lightest(node);
        if (!right[node]) break;
        weight[node] = weight[left[node]] + weight[right[node]];
    }
    node = left[node];
    while (node > kinds) {
        int question[100] = {0}, size = 0;
        for (kind = 1; kind <= kinds; kind++) {
            int above = kind;
            while (above && above != left[node]) above = parent[above];
            if (above) question[size++] = kind;
        }
        node = ask_kind(size, question) ? left[node] : right[node];
    }
    return node;
}

int main(void) {
    int balls = 0, kind;
    FILE *box = fopen("balls.inp", "r");
    if (!box) return 1;
    if (fscanf(box, "%d", &kinds) != 1) kinds = 0;
    for (kind = 1; kind <= kinds && fscanf(box, "%d", &count[kind]) == 1; kind++) balls += count[kind];
    fclose(box);
    while (balls--) {
        kind = find_ball();
        tell(kind);
        count[kind]--;
    }
    return 0;
}
