/* Drop the Triples, counting only the perfect triples. */
#include <stdio.h>

int main(void) {
    int n
    while (scanf("%d", &n) == 1 && n > 0) {
        int count[2][14] = {{0}}, perfect[2] = {0, 0};
        for (int i = 0; i < n; i++) {
            int card;
            if (scanf("%d", &card) != 1) return 1;
            if (++count[i % 2][card] % 3 == 0) perfect[i % 2]++;
        }
        printf("%d\n", perfect[0] > perfect[1] ? 1 : perfect[1] > perfect[0] ? 2 : 0);
    }
    return 0;
}
