/* Speaks the protocol itself, and never flushes its questions. */
#include <stdio.h>

int main(void) {
    int k, n = 0, count[101], yes;
    scanf("%d", &k);
    for (int i = 1; i <= k; i++) scanf("%d", &count[i]), n += count[i];
    for (; n > 0; n--) {
        int kind, rest = n;
        for (kind = 1; (rest -= count[kind]) > 0; kind++) {
            printf("? 1 %d\n", kind);
            if (scanf("%d", &yes) == 1 && yes) break;
        }
        printf("! %d\n", kind);
        count[kind]--;
    }
    return 0;
}
