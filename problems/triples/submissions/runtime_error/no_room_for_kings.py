# Counts cards in a list of 13, where a king needs index 13.
from itertools import combinations


def common(left):
    for a, b, c in combinations(left, 3):
        if a + b > c:
            for card in a, b, c:
                left.remove(card)
            return 1 + common(left)
    return 0


def score(cards):
    count = [0] * 13
    for card in cards:
        count[card] += 1
    left = [v for v in range(13) for _ in range(count[v] % 3)]
    return (len(cards) - len(left)) // 3, common(left)


while int(input()):
    cards = list(map(int, input().split()))
    first, second = score(cards[::2]), score(cards[1::2])
    print(1 if first > second else 2 if first < second else 0)
