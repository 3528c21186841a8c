"""The command line of check.py, and all that it prints."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
import tempfile
import textwrap
from pathlib import Path

from . import judging
from .building import build
from .running import Failure, allow_deep_recursion
from .settings import FOLDER, CannotRun, Group, Settings, load, read

MOST_LINES = 20
MOST_FAILURES = 3
LONGEST_INPUT = 200


def main() -> int:
    parser = argparse.ArgumentParser(
        description="Builds your program, runs the practice tests and prints their score."
    )
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="each file that you will hand in, the main one first; or their folder",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    arguments = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return check(arguments.files, load(), Path(scratch), arguments.json)
    except (CannotRun, OSError) as error:
        print(printable(f"No score: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def check(paths: list[Path], settings: Settings, scratch: Path, as_json: bool) -> int:
    def say(text: str) -> None:
        if not as_json:
            print(printable(text), flush=True)

    groups = settings["groups"]
    if not groups:
        reasons = settings["not_run"] or ["the problem has no public tests"]
        raise CannotRun(f"this script can run no test here.\n{listed(reasons)}")
    say(f"{settings['title']}: practice tests\n")
    results: list[judging.Result] = []
    try:
        program = build(paths, settings, scratch)
    except Failure as failure:
        say(f"The program does not compile.\n{block(str(failure))}")
        score, verdict = 0.0, failure.verdict
    else:
        allow_deep_recursion(settings["limits"])
        width = max(len(group["name"]) for group in groups)
        for group, weight in zip(groups, judging.weights(groups)):
            result = judging.judge_group(program, group, settings)
            results.append(result)
            marks = f"{shown(weight * result.score, weight)} / {shown(weight, weight)}"
            words = result.verdict.replace("_", " ")
            say(f"  {group['name']:<{width}}  {marks:>13}  {words}")
        failures = [pair for pair in zip(groups, results) if pair[1].score < 1]
        for group, result in failures[:MOST_FAILURES]:
            say(explained(group, result))
        score = judging.mark(groups, results, program.warnings_cost)
        verdict = verdict_of(results, program.warnings_cost)
        if program.warnings:
            cost = f"{100 * program.warnings_cost:g}% of the score"
            say(f"\nThe compiler's warnings cost {cost}.\n{block(program.warnings)}")
    for title, lines in [
        ("Not run, and not in the score", settings["not_run"]),
        ("Not checked here", settings["not_checked"]),
    ]:
        if lines:
            say(f"\n{title}:\n{listed(lines)}")
    is_least = settings["is_lenient"] and any(
        result.verdict == "wrong_answer" for result in results
    )
    if is_least:
        say("\nThe grader may forgive prompts or layout, which this script cannot.")
    say("\nThe course's own tests are others, so your mark may differ.")
    say(f"Score: {'at least ' if is_least else ''}{shown(score, 100)} / 100")
    if as_json:
        report = {
            "format": 1,
            "verdict": verdict,
            "score": score,
            "may_be_higher": is_least,
            "groups": [
                {
                    "name": group["name"],
                    "verdict": result.verdict,
                    "score": result.score,
                }
                for group, result in zip(groups, results)
            ],
            "not_run": settings["not_run"],
            "not_checked": settings["not_checked"],
        }
        print(json.dumps(report, indent=2))
    return 0 if verdict == "accepted" else 1


def verdict_of(results: list[judging.Result], warnings_cost: float) -> str:
    lost = [result.verdict for result in results if result.verdict != "accepted"]
    failures = [verdict for verdict in lost if verdict != "partial"]
    return (failures or ["partial" if lost or warnings_cost else "accepted"])[0]


def explained(group: Group, result: judging.Result) -> str:
    case = result.case
    lines = [f"\n{case['name']}: {result.verdict.replace('_', ' ')}"]
    lines += [block(text) for text in (group["description"], result.message) if text]
    if case["args"]:
        lines.append(f"  Arguments: {case['args']}")
    given = read(case["input"])
    lines.append(f"  Input: {os.path.join(FOLDER.name, *case['input'].split('/'))}")
    if 0 < len(given) <= LONGEST_INPUT and given.count(b"\n") < MOST_LINES:
        lines.append(textwrap.indent(block(given.decode(errors="replace")), "  "))
    return "\n".join(lines)


def shown(mark: float, most: float) -> str:
    """To two decimals. Rounding never turns a flawed answer into full marks."""
    nearest, full = judging.rounded(mark, 2), judging.rounded(most, 2)
    return f"{full - 0.01 if mark < most and nearest >= full > 0 else nearest:g}"


def block(text: str) -> str:
    return textwrap.indent("\n".join(text.splitlines()[:MOST_LINES]), "  ")


def listed(lines: list[str]) -> str:
    return "\n".join(f"  - {line}" for line in lines)


def printable(text: str) -> str:
    """What a program printed must not steer the terminal."""
    return "".join(
        letter if letter.isprintable() or letter in "\n\t" else ascii(letter)[1:-1]
        for letter in text
    )
