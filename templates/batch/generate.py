"""Prints one input. The arguments are the seed, then the case's `size` and `args`."""

import random
import sys


def main(seed: int, size: int = 10, least: int = -100, most: int = 100) -> None:
    random.seed(seed)
    print(size)
    print(*(random.randint(least, most) for _ in range(size)))


main(*map(int, sys.argv[1:]))
