"""Reads an input, and exits with an error unless it keeps the statement's rules."""

import re
import sys


def require(holds: object, rule: str) -> None:
    if not holds:
        sys.exit(rule)


text: str = sys.stdin.read()
require(re.fullmatch(r"\d+\n-?\d+( -?\d+)*\n", text), "an input is two lines of integers")
count, *numbers = map(int, text.split())
require(1 <= count <= 10_000, "N is from 1 to 10,000")
require(len(numbers) == count, "the second line has N numbers")
require(all(abs(number) <= 1_000_000 for number in numbers), "no number is beyond 1,000,000")
