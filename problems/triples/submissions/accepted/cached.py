"""Right: an ordinary search over sorted cards, with a cache."""

import sys
from collections import Counter
from functools import cache


@cache
def most_triples(cards: tuple[int, ...]) -> int:
    if len(cards) < 3:
        return 0
    a, rest = cards[0], cards[1:]
    best = most_triples(rest)
    for i, b in enumerate(rest):
        if i > 0 and b == rest[i - 1]:
            continue
        for j in range(i + 1, len(rest)):
            if rest[j] >= a + b:
                break
            if j == i + 1 or rest[j] != rest[j - 1]:
                others = rest[:i] + rest[i + 1 : j] + rest[j + 1 :]
                best = max(best, 1 + most_triples(others))
    return best


def score(drawn: list[int]) -> tuple[int, int]:
    counts = Counter(drawn)
    left = sorted(value for value, count in counts.items() for _ in range(count % 3))
    return sum(count // 3 for count in counts.values()), most_triples(tuple(left))


def main() -> None:
    while int(sys.stdin.readline()) != 0:
        cards = [int(word) for word in sys.stdin.readline().split()]
        first, second = score(cards[0::2]), score(cards[1::2])
        print(1 if first > second else 2 if second > first else 0)


if __name__ == "__main__":
    main()
