/* Opens balls.in rather than balls.inp, and does not check that it worked. */
#include <stdio.h>
#include "guess.h"

int main(void) {
    FILE *box = fopen("balls.in", "r");
    int kinds, count;
    fscanf(box, "%d", &kinds);
    while (fscanf(box, "%d", &count) == 1)
        while (count--) {
            int kind = kinds;
            while (kind > 1 && !ask_kind(1, &kind)) kind--;
            tell(kind);
        }
    return 0;
}
