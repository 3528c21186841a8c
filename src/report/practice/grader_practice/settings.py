"""What settings.json says of the problem: its limits, languages and tests."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TypedDict

FOLDER = Path(__file__).resolve().parent


class CannotRun(Exception):
    """Something other than a fault of the program keeps it from being scored."""


class Comparison(TypedDict):
    case_sensitive: bool
    space_sensitive: bool
    trims_lines: bool
    absolute_tolerance: float | None
    relative_tolerance: float | None


class Case(TypedDict):
    """Its paths start at FOLDER."""

    name: str
    input: str
    answer: str | None
    args: list[str]
    exit: int
    files: dict[str, str]
    writes: dict[str, str]
    comparison: Comparison
    game: object


class Group(TypedDict):
    name: str
    description: str
    weight: float
    scores_each: bool
    cases: list[Case]


class Language(TypedDict):
    key: str
    name: str
    extensions: list[str]
    also: list[str]
    tool: list[str]
    runtime: list[str]
    default_entry: list[str]
    environment: dict[str, str]
    utf8: bool
    compile: list[list[str]]
    check: list[str]
    warning: str | None
    warnings_cost: float
    run: list[str]
    library_files: dict[str, str]
    library_link: dict[str, str]
    archive: list[list[str]]
    archive_tool: list[str]
    refusal: str | None


class Limits(TypedDict):
    cpu_seconds: float
    wall_seconds: float
    memory_mb: int
    output_bytes: int


class Settings(TypedDict):
    title: str
    limits: Limits
    languages: list[Language]
    takes_executables: bool
    make: str | None
    input_file: str | None
    adds_final_line_end: bool
    repairs_void_main: bool
    repairs_encoding: bool
    source_encoding: str | None
    is_lenient: bool
    comparison: Comparison
    groups: list[Group]
    not_run: list[str]
    not_checked: list[str]


def read(path: str) -> bytes:
    try:
        return (FOLDER / path).read_bytes()
    except OSError as error:
        raise CannotRun(f"the kit is not whole; get it again ({error})") from None


def load() -> Settings:
    try:
        settings: Settings = json.loads(read("settings.json"))
    except ValueError as error:
        raise CannotRun(f"settings.json is damaged; get it again ({error})") from None
    return settings


def put(folder: Path, name: str, contents: bytes) -> None:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
