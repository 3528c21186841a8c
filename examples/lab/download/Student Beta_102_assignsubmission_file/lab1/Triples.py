"""Drop the Triples, always dropping the three highest cards that make a triangle."""

import sys
from collections import Counter


def strength(cards: list[int]) -> tuple[int, int]:
    counts = Counter(cards)
    perfect = sum(count // 3 for count in counts.values())
    left = sorted(value for value, count in counts.items() for _ in range(count % 3))
    common = 0
    while len(left) >= 3:
        if left[-3] + left[-2] > left[-1]:
            common += 1
            del left[-3:]
        else:
            left.pop()
    return perfect, common


def main() -> None:
    numbers = iter(map(int, sys.stdin.read().split()))
    while size := next(numbers, 0):
        stock = [next(numbers) for _ in range(size)]
        first, second = strength(stock[0::2]), strength(stock[1::2])
        print(1 if first > second else 2 if second > first else 0)


main()
