// Huffman with a heap, breaking ties at random; it reads the box from stdin.
#include <iostream>
#include <queue>
#include <random>
#include <tuple>
#include <vector>

#include "guess.h"

struct Node {
    std::vector<int> kinds;
    int left, right;
};

int main() {
    int kinds = 0;
    std::cin >> kinds;
    std::vector<int> count(kinds + 1);
    for (int kind = 1; kind <= kinds; kind++) std::cin >> count[kind];
    std::mt19937 random(2002);
    for (;;) {
        std::vector<Node> nodes;
        std::priority_queue<std::tuple<int, unsigned long, int>> lightest;
        auto add = [&](int weight, const Node &node) {
            lightest.emplace(-weight, random(), static_cast<int>(nodes.size()));
            nodes.push_back(node);
        };
        for (int kind = 1; kind <= kinds; kind++)
            if (count[kind] > 0) add(count[kind], {{kind}, -1, -1});
        if (nodes.empty()) return 0;
        while (lightest.size() > 1) {
            Node fork{{}, -1, -1};
            int weight = 0;
            for (int *child : {&fork.left, &fork.right}) {
                weight -= std::get<0>(lightest.top());
                *child = std::get<2>(lightest.top());
                lightest.pop();
                const std::vector<int> &below = nodes[*child].kinds;
                fork.kinds.insert(fork.kinds.end(), below.begin(), below.end());
            }
            add(weight, fork);
        }
        const Node *at = &nodes.back();
        while (at->left >= 0) {
            std::vector<int> &question = nodes[at->left].kinds;
            bool yes = ask_kind(static_cast<int>(question.size()), question.data());
            at = &nodes[yes ? at->left : at->right];
        }
        tell(at->kinds[0]);
        count[at->kinds[0]]--;
    }
}
