// Asks about one kind at a time. It is always right, but asks far too much: improve it.
#include <fstream>
#include <vector>

#include "guess.h"

int main() {
    std::ifstream box("balls.inp");
    int kinds = 0, balls = 0;
    box >> kinds;
    std::vector<int> count(kinds + 1);  // count[k] balls of kind k are in the box
    for (int kind = 1; kind <= kinds; kind++) {
        box >> count[kind];
        balls += count[kind];
    }

    for (; balls > 0; balls--) {
        for (int kind = 1; kind <= kinds; kind++) {
            std::vector<int> question = {kind};
            if (count[kind] > 0 && ask_kind(static_cast<int>(question.size()), question.data())) {
                tell(kind);
                count[kind]--;
                break;
            }
        }
    }
}
