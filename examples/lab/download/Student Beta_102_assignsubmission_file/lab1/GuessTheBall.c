/* Halves the kinds that are left, whatever their counts. */
#include <stdio.h>
#include "guess.h"

int main(void) {
    int k, count[101], left[100], n, i;
    scanf("%d", &k);
    for (i = 1; i <= k; i++) scanf("%d", &count[i]);
    for (;;) {
        int *from = left;
        for (n = 0, i = 1; i <= k; i++)
            if (count[i]) left[n++] = i;
        if (n == 0) return 0;
        while (n > 1) {
            if (ask_kind(n / 2, from)) n /= 2;
            else from += n / 2, n -= n / 2;
        }
        tell(*from);
        count[*from]--;
    }
}
