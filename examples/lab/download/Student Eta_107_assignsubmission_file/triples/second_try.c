/* Drop the Triples, with room for too few cards. */
#include <assert.h>
#include <stdio.h>

#define MOST_CARDS 100

static int strength(const int stock[], int n, int player) {
    int count[14] = {0}, left[26], size = 0, perfect = 0, common = 0;
    for (int i = player; i < n; i += 2) count[stock[i]]++;
    for (int value = 1; value <= 13; value++) {
        perfect += count[value] / 3;
        for (int i = 0; i < count[value] % 3; i++) left[size++] = value;
    }
    for (int i = 0; i + 2 < size; i++) {
        if (left[i] + left[i + 1] > left[i + 2]) {
            common++;
            i += 2;
        }
    }
    return perfect * 100 + common;
}

int main(void) {
    int n, stock[MOST_CARDS];
    while (scanf("%d", &n) == 1 && n > 0) {
        assert(n <= MOST_CARDS);
        for (int i = 0; i < n; i++) {
            if (scanf("%d", &stock[i]) != 1) return 1;
        }
        int first = strength(stock, n, 0), second = strength(stock, n, 1);
        printf("%d\n", first > second ? 1 : second > first ? 2 : 0);
    }
    return 0;
}
