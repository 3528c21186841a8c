"""The computer's side of one game of Guess the Ball, scored as the grader scores it."""

from __future__ import annotations

import heapq
from collections import Counter
from typing import TypedDict

LONGEST_SHOWN = 60


class Foul(Exception):
    """The program broke a rule, so the game earns nothing."""


class Setup(TypedDict):
    counts: list[int]
    balls: list[int]
    optimal: int
    allowance_percent: float
    partial_credit: bool


def huffman_cost(piles: dict[int, int]) -> int:
    """The fewest questions, summed over each ball that could be drawn."""
    weights, cost = sorted(piles.values()), 0
    while len(weights) > 1:
        joined = heapq.heappop(weights) + weights[0]
        heapq.heapreplace(weights, joined)
        cost += joined
    return cost


def number(word: bytes, least: int, most: int) -> int:
    digits = word.lstrip(b"0") or b"0"
    if not (word.isdigit() and len(digits) < 10 and least <= int(digits) <= most):
        raise Foul(f"a whole number from {least} to {most} is expected")
    return int(digits)


class Game:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.in_box = Counter(setup["balls"])
        # The piles that fit the replies about the current ball.
        self.possible = dict(self.in_box)
        self.told = self.asked = self.lines = 0
        self.first_waste = ""

    def opening(self) -> bytes:
        counts = self.setup["counts"]
        return "".join(f"{count}\n" for count in [len(counts), *counts]).encode()

    def is_over(self) -> bool:
        return self.told == len(self.setup["balls"])

    def hear(self, line: bytes) -> bytes:
        """Returns the reply."""
        self.lines += 1
        # A vertical tab is no blank here, but `split` would take it for one.
        words = line.replace(b"\v", b"?").split()
        try:
            return self.play(words, line) if words else b""
        except Foul as foul:
            raise Foul(f"{self.place(line)}: {foul}") from None

    def place(self, line: bytes) -> str:
        balls = len(self.setup["balls"])
        move = line.strip()[:LONGEST_SHOWN].decode(errors="replace")
        return (
            f"ball {min(self.told + 1, balls)} of {balls}, line {self.lines} `{move}`"
        )

    def play(self, words: list[bytes], line: bytes) -> bytes:
        if self.is_over():
            raise Foul("the program went on after the last ball, when it should exit")
        ball, kinds = self.setup["balls"][self.told], len(self.setup["counts"])
        if words[0] == b"?" and len(words) > 1:
            if number(words[1], 0, kinds) != len(words) - 2:
                raise Foul("a question's size is not the number of kinds that follow")
            asked = {number(word, 1, kinds) for word in words[2:]}
            self.ask(asked, ball, line)
            return b"1\n" if ball in asked else b"0\n"
        if words[0] != b"!" or len(words) != 2:
            raise Foul("write `? m k1 ... km` or `! k`, and anything else to stderr")
        if number(words[1], 1, kinds) != ball:
            raise Foul(f"the ball is of kind {ball}")
        if len(self.possible) > 1:
            self.asked += len(self.possible)
            guess = "a guess counts as one question for each kind still possible"
            self.first_waste = self.first_waste or f"{self.place(line)}: {guess}"
        self.in_box -= Counter([ball])
        self.possible = dict(self.in_box)
        self.told += 1
        return b""

    def ask(self, asked: set[int], ball: int, line: bytes) -> None:
        before, reply = self.possible, ball in asked
        self.possible = {k: n for k, n in before.items() if (k in asked) == reply}
        self.asked += 1
        if not self.first_waste:
            ruled_out = {k: n for k, n in before.items() if k not in self.possible}
            after = huffman_cost(self.possible) + huffman_cost(ruled_out)
            if sum(before.values()) + after > huffman_cost(before):
                self.first_waste = f"{self.place(line)}: another question is better"

    def finish(self) -> tuple[float, str]:
        """The score from 0 to 1 of a program that has exited, and why."""
        if not self.is_over():
            left = len(self.setup["balls"]) - self.told
            raise Foul(f"the program stopped early, with {left} to go")
        optimal = self.setup["optimal"]
        allowed = optimal * self.setup["allowance_percent"] / 100 + 1e-9
        if not self.first_waste or self.asked - optimal <= allowed:
            return 1, ""
        message = (
            f"every ball is right, but the program asks {self.asked} where the best "
            f"strategy asks {optimal}\nThe first waste is at {self.first_waste}"
        )
        if not self.setup["partial_credit"]:
            raise Foul(message)
        return optimal / self.asked, message
