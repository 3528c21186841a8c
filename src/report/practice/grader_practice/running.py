"""Runs a program within the limits on time and output."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from .settings import CannotRun, Limits

STDERR_KEPT = 2000
# A process that the program left behind may hold its pipes open.
SECONDS_TO_DRAIN = 2


class Failure(Exception):
    """A case that earns nothing."""

    def __init__(self, verdict: str, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


@dataclass
class Program:
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    # What it finds in its working directory.
    companions: Path | None = None
    # The compiler's warnings, and the share of the score that they take.
    warnings: str = ""
    warnings_cost: float = 0


def allow_deep_recursion(limits: Limits) -> None:
    """Under the grader, the stack may take all the memory that is allowed."""
    if sys.platform != "win32":
        import resource

        wanted = limits["memory_mb"] << 20
        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        size = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_STACK, (size, most))


def children_seconds() -> float:
    """Always 0 on Windows, where only the wall clock limits a run."""
    times = os.times()
    return times.children_user + times.children_system


class Run:
    """One run. Without an input file, the caller writes to `stdin`."""

    def __init__(
        self,
        program: Program,
        args: list[str],
        folder: Path,
        stdin: IO[bytes] | None,
        limits: Limits,
    ) -> None:
        self.limits = limits
        self.failure: Failure | None = None
        self.stderr = b""
        self.started = children_seconds()
        try:
            self.process = subprocess.Popen(
                program.command + args,
                cwd=folder,
                env={**os.environ, **program.environment},
                stdin=stdin or subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise CannotRun(f"cannot start the program: {error}") from None

    def lines(self) -> Iterator[bytes]:
        assert self.process.stdout
        room = self.limits["output_bytes"]
        while line := self.process.stdout.readline(room + 1):
            room -= len(line)
            if room < 0:
                raise Failure("output_limit", "the program printed too much")
            yield line

    def send(self, text: bytes, is_last: bool) -> None:
        """A program need not read what it is sent."""
        stdin = self.process.stdin
        if stdin and not stdin.closed:
            with contextlib.suppress(OSError):
                stdin.write(text)
                stdin.flush()
            if is_last:
                with contextlib.suppress(OSError):
                    stdin.close()

    def finish(self, listen: Callable[[], None], expected_status: int) -> None:
        """Waits for the end while `listen` reads the output. Raises any Failure."""
        threads = [
            threading.Thread(target=self.guarded, args=[listen], daemon=True),
            threading.Thread(target=self.keep_stderr, daemon=True),
        ]
        seconds = self.limits["cpu_seconds"]
        late = Failure("time_limit", f"the program took more than {seconds:g} s")
        timer = threading.Timer(self.limits["wall_seconds"], self.stop, [late])
        try:
            for thread in [*threads, timer]:
                thread.start()
            status = self.process.wait()
        finally:
            timer.cancel()
            self.process.kill()
        for thread in threads:
            thread.join(SECONDS_TO_DRAIN)
        self.send(b"", is_last=True)
        if self.failure:
            raise self.failure
        if children_seconds() - self.started > seconds:
            raise late
        if status != expected_status:
            is_crash = expected_status == 0 or status < 0
            ending = f"signal {-status}" if status < 0 else f"status {status}"
            wanted = f", not {expected_status}" if expected_status else ""
            said = self.stderr.decode(errors="replace")
            raise Failure(
                "runtime_error" if is_crash else "wrong_answer",
                f"the program ended with {ending}{wanted}\n{said}".rstrip(),
            )

    def guarded(self, listen: Callable[[], None]) -> None:
        try:
            listen()
        except Failure as failure:
            self.stop(failure)

    def stop(self, failure: Failure) -> None:
        self.failure = self.failure or failure
        self.process.kill()

    def keep_stderr(self) -> None:
        assert self.process.stderr
        while chunk := self.process.stderr.read(1 << 16):
            self.stderr = (self.stderr + chunk)[-STDERR_KEPT:]
