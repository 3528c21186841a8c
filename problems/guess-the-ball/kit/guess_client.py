"""Guess the Ball: the two calls, for Python.

Once this is imported, stdin holds balls.inp and whatever you print goes to stderr.
"""

import os
import sys
from collections.abc import Iterable

_from_computer = os.dup(0)
_to_computer = os.dup(1)
os.dup2(2, 1)
with open("balls.inp", encoding="ascii") as _box:
    _counts = [int(word) for word in _box.read().split()[1:]]
with open("balls.inp", "rb") as _unread_box:
    os.dup2(_unread_box.fileno(), 0)


def counts() -> list[int]:
    """The number of balls of each kind at the start. Kind 1 is at index 0."""
    return list(_counts)


def ask_kind(kinds: Iterable[int]) -> bool:
    """Whether the ball is of one of these kinds."""
    words = [str(kind) for kind in kinds]
    _send(f"? {len(words)} {' '.join(words)}")
    # The box arrives in one piece before the first reply, unless the program has read it already.
    received = b""
    while received.count(b"\n") not in (1, len(_counts) + 2):
        more = os.read(_from_computer, 4096)
        if not more:
            sys.exit("guess_client: the computer is not there; use play.py or grader")
        received += more
    return received.endswith(b"1\n")


def tell(kind: int) -> None:
    """Names the ball's kind. A wrong one ends the program."""
    _send(f"! {kind}")


def _send(line: str) -> None:
    os.write(_to_computer, f"{line}\n".encode())
