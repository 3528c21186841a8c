"""Prints N and the secret. The arguments are the seed, then the case's `size` and `args`."""

import random
import sys


def main(seed: int, size: int = 1000, least: int = 1) -> None:
    random.seed(seed)
    print(size, random.randint(least, size))


main(*map(int, sys.argv[1:]))
