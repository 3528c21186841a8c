/* Keeps each count in a byte, so it loses balls when a kind has more than 255. */
#include <stdio.h>
#include "guess.h"

int main(void) {
    unsigned char count[101] = {0};
    int k, kind, balls = 0;
    scanf("%d", &k);
    for (kind = 1; kind <= k; kind++) scanf("%hhu", &count[kind]);
    for (kind = 1; kind <= k; kind++) balls += count[kind];
    while (balls--) {
        for (kind = 1; kind <= k; kind++)
            if (count[kind] && ask_kind(1, &kind)) break;
        if (kind > k) return 0;
        tell(kind);
        count[kind]--;
    }
}
