/* Numbers the kinds from 0, as its array does. */
#include <stdio.h>
#include "guess.h"

int main(void) {
    int k, count, balls = 0;
    scanf("%d", &k);
    for (int i = 0; i < k; i++) scanf("%d", &count), balls += count;
    while (balls--) {
        int kind = 0;
        while (!ask_kind(1, &kind)) kind++;
        tell(kind);
    }
    return 0;
}
