// Drop the Triples: starter code in C++.
#include <iostream>
#include <vector>

// Returns 1 or 2 for the player who wins, or 0 for a tie. The first player draws cards[0].
static int winner([[maybe_unused]] const std::vector<int> &cards) {
    // Your solution goes here.
    return 0;
}

int main() {
    int n;
    while (std::cin >> n && n != 0) {
        std::vector<int> cards(n);
        for (int &card : cards) std::cin >> card;
        std::cout << winner(cards) << '\n';
    }
}
