/* Reads a number, and prints it followed by 100 MB of other numbers. */
#include <stdio.h>

int main(void) {
    static char block[1000000];
    int first = 0;
    if (scanf("%d", &first) != 1) {
        return 1;
    }
    for (size_t at = 0; at < sizeof block; at++) {
        block[at] = (char)(at % 80 == 79 ? '\n' : at % 8 == 7 ? ' ' : '1' + at % 9);
    }
    printf("%d\n", first);
    for (int copy = 0; copy < 100; copy++) {
        fwrite(block, 1, sizeof block, stdout);
    }
    return 0;
}
