"""Starts a Python program that ran out of time, or is imported by one whose functions are called.

spinning.rs describes what it prints.
"""

from __future__ import annotations

import io
import os
import runpy
import signal
import sys
from types import FrameType
from typing import Any

DELAY_MS = 1234
MAIN = "main.py"
SAMPLES = 16
FRAMES_SHOWN = 5
FOLDER = os.path.dirname(__file__)
# A hand-in that imports this has been given a line to do so.
LINES_ADDED = 0 if __name__ == "__main__" else 1

samples: list[str] = []


class Input(io.FileIO):
    """Standard input, counting the reads that find its end."""

    ends_met = 0

    def readinto(self, buffer: Any) -> int:
        size = super().readinto(buffer) or 0
        Input.ends_met += size == 0
        return size

    def readall(self) -> bytes:
        rest = super().readall()
        Input.ends_met += not rest
        return rest


def take_sample(_signal: int, frame: FrameType | None) -> None:
    if not samples:
        Input.ends_met = 0
    places: list[str] = []
    while frame is not None and len(places) < FRAMES_SHOWN:
        path = os.path.join(FOLDER, frame.f_code.co_filename)
        if path.startswith(FOLDER) and path != __file__:
            places.append(f"\t{os.path.relpath(path, FOLDER)}:{(frame.f_lineno or 0) - LINES_ADDED}")
        frame = frame.f_back
    samples.append("\ngrader-sample" + "".join(places))
    if len(samples) == SAMPLES:
        samples.append("\ngrader-past-end\n" if Input.ends_met > SAMPLES else "\n")
        os.write(2, "".join(samples).encode())
        os._exit(1)


def start_sampling() -> None:
    # Endless output must not end the run first. A dialogue, whose input is a pipe, needs its output.
    if Input(0, closefd=False).seekable():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGPROF, take_sample)
    signal.setitimer(signal.ITIMER_PROF, DELAY_MS / 1000, 0.001)


def run_program() -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Input(0, closefd=False)), encoding="utf-8")
    sys.argv[0] = os.path.join(FOLDER, MAIN)
    sys.path[0] = os.path.dirname(sys.argv[0])
    runpy.run_path(sys.argv[0], run_name="__main__")


start_sampling()
if __name__ == "__main__":
    run_program()
