# Keeps the best of three greedy rules: lowest, highest and flattest triangle first.
from itertools import combinations


def greedy(left, triangles):
    left, triples = list(left), 0
    for triangle in triangles:
        if all(left.count(card) >= triangle.count(card) for card in triangle):
            for card in triangle:
                left.remove(card)
            triples += 1
    return triples


def common(left):
    triangles = sorted(t for t in combinations(left, 3) if t[0] + t[1] > t[2])
    flattest = sorted(triangles, key=lambda t: t[0] + t[1] - t[2])
    return max(greedy(left, order) for order in (triangles, triangles[::-1], flattest))


def score(cards):
    left = [v for v in range(1, 14) for _ in range(cards.count(v) % 3)]
    return (len(cards) - len(left)) // 3, common(left)


while int(input()):
    cards = list(map(int, input().split()))
    first, second = score(cards[::2]), score(cards[1::2])
    print(1 if first > second else 2 if first < second else 0)
