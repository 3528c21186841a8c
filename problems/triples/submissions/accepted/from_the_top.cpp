// Right: tries the highest card in every triangle and in none, with a new map for each hand.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <utility>

using Counts = std::array<int, 14>;

static int most_triples(Counts hand, std::map<Counts, int> &known) {
    int c = 13;
    while (c > 0 && hand[c] == 0) c--;
    if (c == 0) return 0;
    const auto [entry, is_new] = known.emplace(hand, 0);
    if (!is_new) return entry->second;
    hand[c]--;
    int best = most_triples(hand, known);
    for (int b = c; 2 * b > c; b--) {
        for (int a = b; a + b > c; a--) {
            Counts rest = hand;
            if (--rest[b] >= 0 && --rest[a] >= 0) best = std::max(best, 1 + most_triples(rest, known));
        }
    }
    return entry->second = best;
}

static std::pair<int, int> score(Counts drawn) {
    int perfect = 0;
    for (int &count : drawn) {
        perfect += count / 3;
        count %= 3;
    }
    std::map<Counts, int> known;
    return {perfect, most_triples(drawn, known)};
}

int main() {
    for (int n; std::cin >> n && n != 0;) {
        std::array<Counts, 2> drawn{};
        for (int turn = 0, card; turn < n && std::cin >> card; turn++) drawn[turn % 2][card]++;
        const auto first = score(drawn[0]), second = score(drawn[1]);
        std::cout << (first > second ? 1 : first < second ? 2 : 0) << '\n';
    }
}
