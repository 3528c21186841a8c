/* Asks for the commonest kind, then for the next commonest, and so on. */
#include <stdio.h>
#include "guess.h"

int main(void) {
    int k, n = 0, count[101] = {0};
    scanf("%d", &k);
    for (int i = 1; i <= k; i++) scanf("%d", count + i), n += count[i];
    for (; n > 0; n--) {
        int tried[101] = {0}, rest = n, best;
        do {
            best = 0;
            for (int i = 1; i <= k; i++)
                if (!tried[i] && count[i] > count[best]) best = i;
            tried[best] = 1;
            rest -= count[best];
        } while (rest > 0 && !ask_kind(1, &best));
        tell(best);
        count[best]--;
    }
    return 0;
}
