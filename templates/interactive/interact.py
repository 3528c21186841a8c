"""Plays the computer. It reads the case from a file, and talks to the program on stdin and stdout."""

import sys
from pathlib import Path
from typing import NoReturn

RIGHT, WRONG = 42, 43
MOST_GUESSES = 10

case, _answer, feedback = map(Path, sys.argv[1:4])


def finish(status: int, message: str) -> NoReturn:
    # Students read teammessage.txt. Only you read judgemessage.txt.
    (feedback / "teammessage.txt").write_text(message)
    sys.exit(status)


largest, secret = map(int, case.read_text().split())
print(largest, flush=True)
for count in range(1, MOST_GUESSES + 1):
    try:
        guess = int(sys.stdin.buffer.readline(100))
    except ValueError:
        finish(WRONG, f"guess {count} is missing or is not a number")
    if guess == secret:
        print("right", flush=True)
        finish(RIGHT, "")
    print("higher" if secret > guess else "lower", flush=True)
finish(WRONG, f"{MOST_GUESSES} guesses did not find the number")
