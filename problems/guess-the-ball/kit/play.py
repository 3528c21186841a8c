"""Plays the computer's side of one game on ./balls.inp, and counts the questions.

Usage: python3 play.py [--show] COMMAND...
--show prints the dialogue. The draw is different each time.
"""

import random
import subprocess
import sys
from pathlib import Path


class Foul(Exception):
    """The program broke a rule."""


def kinds_named(words: list[str], kinds: int) -> list[int]:
    """The kinds in one move."""
    try:
        numbers = [int(word) for word in words[1:]]
    except ValueError:
        numbers = []
    if words[0] == "?" and numbers and numbers[0] == len(numbers) - 1 <= kinds:
        numbers = numbers[1:]
    elif words[0] != "!" or len(numbers) != 1:
        raise Foul(f"write `? m k1 ... km` with m from 0 to {kinds}, or `! k`")
    if not all(1 <= kind <= kinds for kind in numbers):
        raise Foul(f"the kinds are 1 to {kinds}")
    return numbers


def play(program: "subprocess.Popen[bytes]", counts: list[int], show: bool) -> int:
    """Returns the number of questions, with guesses charged as the statement says."""
    assert program.stdin and program.stdout
    balls = [kind for kind, count in enumerate(counts, 1) for _ in range(count)]
    random.shuffle(balls)
    program.stdin.write("".join(f"{n}\n" for n in [len(counts), *counts]).encode())
    program.stdin.flush()
    possible, asked = set(balls), 0
    for number, line in enumerate(program.stdout, 1):
        words = line.decode(errors="replace").split()
        if not words:
            continue
        if show:
            print(">", *words)
        try:
            if not balls:
                raise Foul("the box is empty, so the program should exit")
            named = kinds_named(words, len(counts))
            yes = balls[-1] in named
            if words[0] == "!" and not yes:
                raise Foul(f"the ball is of kind {balls[-1]}")
        except Foul as foul:
            raise Foul(f"line {number} {' '.join(words)!r}: {foul}") from None
        if words[0] == "?":
            asked += 1
            possible = {kind for kind in possible if (kind in named) == yes}
            if show:
                print("<", int(yes))
            program.stdin.write(b"1\n" if yes else b"0\n")
            program.stdin.flush()
        else:
            asked += len(possible) if len(possible) > 1 else 0
            balls.pop()
            possible = set(balls)
    if program.wait() != 0:
        raise Foul(f"the program ended with status {program.returncode}")
    if balls:
        raise Foul(f"the program stopped early, with {len(balls)} to go")
    return asked


def read_counts() -> list[int]:
    try:
        kinds, *counts = map(int, Path("balls.inp").read_text("utf-8-sig").split())
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read balls.inp: {error}")
    if kinds != len(counts):
        sys.exit(f"balls.inp announces {kinds} kinds but has {len(counts)} counts")
    return counts


def main() -> None:
    show = sys.argv[1:2] == ["--show"]
    command = sys.argv[2 if show else 1 :]
    if not command:
        sys.exit(__doc__)
    counts = read_counts()
    try:
        program = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
    except OSError as error:
        sys.exit(f"cannot start the program: {error}")
    try:
        print(f"Every ball is right. Questions asked: {play(program, counts, show)}")
    except Foul as foul:
        sys.exit(f"Wrong: {foul}")
    except BrokenPipeError:
        sys.exit("Wrong: the program ended without reading what the computer sent")
    except KeyboardInterrupt:
        sys.exit("\nStopped. If the game hung, flush after each question.")
    finally:
        program.kill()


if __name__ == "__main__":
    main()
