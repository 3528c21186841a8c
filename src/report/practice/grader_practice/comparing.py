"""Compares an output with the answer, by the grader's rules."""

from __future__ import annotations

import itertools
import math
import os
import re

from .settings import Comparison

NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
LONGEST_SHOWN = 60


def difference(answer: bytes, output: bytes, rules: Comparison) -> str | None:
    """Where the output departs from the answer, in words. None if it is right."""
    if os.name == "nt":
        answer, output = (text.replace(b"\r\n", b"\n") for text in (answer, output))
    if answer == output:
        return None
    if rules["trims_lines"]:
        answer, output = trimmed(answer), trimmed(output)
    piece = re.compile(rb"\S+|\s" if rules["space_sensitive"] else rb"\S+")
    pairs = itertools.zip_longest(piece.finditer(answer), piece.finditer(output))
    for expected, got in pairs:
        if not (expected and got and is_same(expected[0], got[0], rules)):
            line = output.count(b"\n", 0, got.start() if got else len(output)) + 1
            return f"line {line}: expected {shown(expected)}, got {shown(got)}"
    return None


def trimmed(text: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in text.rstrip().split(b"\n"))


def is_same(expected: bytes, got: bytes, rules: Comparison) -> bool:
    if expected == got or (
        not rules["case_sensitive"] and expected.lower() == got.lower()
    ):
        return True
    if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(got)):
        return False
    right, given = float(expected), float(got)
    if not (math.isfinite(right) and math.isfinite(given)):
        return False
    absolute, relative = rules["absolute_tolerance"], rules["relative_tolerance"]
    error = abs(given - right)
    return (absolute is not None and error <= absolute) or (
        relative is not None and error <= relative * abs(right)
    )


def shown(piece: re.Match[bytes] | None) -> str:
    if piece is None:
        return "the end of the output"
    return repr(piece[0][:LONGEST_SHOWN].decode(errors="replace"))
