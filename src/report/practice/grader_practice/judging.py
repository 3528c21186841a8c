"""From a program's runs to the scores of its cases and groups, and its mark."""

from __future__ import annotations

import importlib
import math
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .comparing import difference
from .running import Failure, Program, Run
from .settings import Case, Group, Settings, put, read


@dataclass
class Result:
    """Of a case, or of a group and the case that cost it most."""

    case: Case
    verdict: str
    score: float
    message: str = ""


def judge_group(program: Program, group: Group, settings: Settings) -> Result:
    results = []
    for case in group["cases"]:
        results.append(judge_case(program, case, settings))
        has_failed = results[-1].verdict not in ("accepted", "partial")
        if has_failed and not group["scores_each"]:
            return results[-1]
    worst = min(results, key=lambda result: result.score)
    if group["scores_each"]:
        worst.score = sum(result.score for result in results) / len(results)
    return worst


def judge_case(program: Program, case: Case, settings: Settings) -> Result:
    """An input without a final line end is tried with one too, as a student would type it."""
    given = read(case["input"])
    result = try_input(program, case, given, settings)
    lacks_line_end = given[-1:] not in (b"", b"\n") and case["game"] is None
    if result.score < 1 and lacks_line_end and settings["adds_final_line_end"]:
        ended = try_input(program, case, given + b"\n", settings)
        return ended if ended.score > result.score else result
    return result


def try_input(program: Program, case: Case, given: bytes, settings: Settings) -> Result:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "work")
        if program.companions:
            shutil.copytree(program.companions, folder)
        folder.mkdir(exist_ok=True)
        for name in case["writes"]:
            (folder / name).unlink(missing_ok=True)
        for name, path in case["files"].items():
            put(folder, name, read(path))
        if settings["input_file"]:
            put(folder, settings["input_file"], given)
        try:
            if case["game"] is not None:
                return play(program, case, folder, settings)
            run_batch(program, case, given, folder, settings)
            return Result(case, "accepted", 1)
        except Failure as failure:
            return Result(case, failure.verdict, 0, str(failure))


def run_batch(
    program: Program, case: Case, given: bytes, folder: Path, settings: Settings
) -> None:
    output = bytearray()

    def listen() -> None:
        for line in run.lines():
            output.extend(line)

    put(folder.parent, "input", given)
    with (folder.parent / "input").open("rb") as stdin:
        run = Run(program, case["args"], folder, stdin, settings["limits"])
        run.finish(listen, case["exit"])
    if case["answer"]:
        fault = difference(read(case["answer"]), bytes(output), case["comparison"])
        if fault:
            raise Failure("wrong_answer", fault)
    for name, path in case["writes"].items():
        if not (folder / name).is_file():
            raise Failure("wrong_answer", f"the program did not write the file {name}")
        written = (folder / name).read_bytes()
        if fault := difference(read(path), written, settings["comparison"]):
            raise Failure("wrong_answer", f"in the file {name}, {fault}")


def play(program: Program, case: Case, folder: Path, settings: Settings) -> Result:
    # Only the kit of a problem with a referee has this module.
    referee = importlib.import_module(".referee", __package__)
    game = referee.Game(case["game"])
    run = Run(program, case["args"], folder, None, settings["limits"])

    def listen() -> None:
        run.send(game.opening(), game.is_over())
        for line in run.lines():
            try:
                run.send(game.hear(line), game.is_over())
            except referee.Foul as foul:
                raise Failure("wrong_answer", str(foul)) from None

    try:
        run.finish(listen, 0)
        score, message = game.finish()
    except referee.Foul as foul:
        raise Failure("wrong_answer", str(foul)) from None
    except Failure as failure:
        if failure.verdict == "time_limit":
            hint = "; if it hung, flush the output after each question"
            raise Failure(failure.verdict, f"{failure}{hint}") from None
        raise
    return Result(case, "accepted" if score == 1 else "partial", score, message)


def weights(groups: list[Group]) -> list[float]:
    """Each group's share of 100. Where no group earns marks, all count alike."""
    total = sum(group["weight"] for group in groups)
    return [100 * it["weight"] / total if total else 100 / len(groups) for it in groups]


def mark(groups: list[Group], results: list[Result], warnings_cost: float) -> float:
    """To four decimals. Only a faultless result reads 100, and only a worthless one 0."""
    counted = [pair for pair in zip(weights(groups), results) if pair[0] > 0]
    earned = sum(weight * result.score for weight, result in counted)
    if all(result.score == 1 for _, result in counted):
        earned = 100
    elif earned > 0:
        earned = min(max(rounded(earned, 4), 0.0001), 99.9999)
    return rounded(earned * (1 - warnings_cost), 4)


def rounded(value: float, decimals: int) -> float:
    """Halves go up, unlike with `round`."""
    scale = 10.0**decimals
    return math.floor(value * scale + 0.5) / scale
