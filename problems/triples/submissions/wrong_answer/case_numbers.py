# Labels each answer, which the statement does not ask for.
from itertools import combinations


def common(left):
    for a, b, c in combinations(left, 3):
        if a + b > c:
            for card in a, b, c:
                left.remove(card)
            return 1 + common(left)
    return 0


def score(cards):
    left = [v for v in range(1, 14) for _ in range(cards.count(v) % 3)]
    return (len(cards) - len(left)) // 3, common(left)


game = 0
while int(input()):
    game += 1
    cards = list(map(int, input().split()))
    first, second = score(cards[::2]), score(cards[1::2])
    print(f"Game {game}:", 1 if first > second else 2 if first < second else 0)
