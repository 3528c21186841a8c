/* Asks about one kind at a time. It is always right, but asks far too much: improve it. */
#include <stdio.h>

#include "guess.h"

int main(void) {
    int kinds = 0, balls = 0;
    int count[101] = {0}; /* count[k] balls of kind k are in the box */

    FILE *box = fopen("balls.inp", "r");
    if (!box) return 1;
    if (fscanf(box, "%d", &kinds) != 1) kinds = 0;
    for (int kind = 1; kind <= kinds && fscanf(box, "%d", &count[kind]) == 1; kind++) {
        balls += count[kind];
    }
    fclose(box);

    for (; balls > 0; balls--) {
        int kind = 1;
        while (count[kind] == 0 || !ask_kind(1, &kind)) kind++;
        tell(kind);
        count[kind]--;
    }
    return 0;
}
