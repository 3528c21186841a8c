"""Reads the files that the student names, and tells their language."""

from __future__ import annotations

import codecs
import contextlib
import re
from pathlib import Path

from .settings import FOLDER, CannotRun, Language, Settings

MOST_FILES = 2000


def files_named(paths: list[Path]) -> dict[str, Path]:
    """By their names in the hand-in, in the order given."""
    files: dict[str, Path] = {}
    for path in paths:
        if path.is_file():
            is_inside = paths[0].parent in path.parents and ".." not in path.parts
            name = path.relative_to(paths[0].parent) if is_inside else Path(path.name)
            files[name.as_posix()] = path
        elif path.is_dir():
            files.update(files_in(path, "" if len(paths) == 1 else f"{path.name}/"))
        else:
            raise CannotRun(f"there is no file called {path}")
    return files


def files_in(folder: Path, prefix: str) -> dict[str, Path]:
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        is_skipped = any(it.startswith(".") or it == FOLDER.name for it in name.parts)
        is_this_script = path.name == "check.py" and (folder / FOLDER.name).exists()
        if path.is_file() and not is_skipped and not is_this_script:
            files[prefix + name.as_posix()] = path
        if len(files) > MOST_FILES:
            raise CannotRun(f"{folder} has over {MOST_FILES} files; name your own")
    return dict(sorted(files.items()))


def language_of(name: str, settings: Settings) -> Language | None:
    extension = Path(name).suffix[1:].lower()
    languages = settings["languages"]
    return next((it for it in languages if extension in it["extensions"]), None)


def sources_in(names: list[str], language: Language, settings: Settings) -> list[str]:
    keys = [language["key"], *language["also"]]
    pairs = ((name, language_of(name, settings)) for name in names)
    return [name for name, its in pairs if its and its["key"] in keys]


def choose_language(names: list[str], settings: Settings) -> Language | None:
    """The language whose compiler takes all the sources. None if there are none."""
    pairs = ((name, language_of(name, settings)) for name in names)
    found = {name: language for name, language in pairs if language}
    for language in found.values():
        if len(sources_in(names, language, settings)) == len(found):
            return language
    if found:
        raise CannotRun(
            f"these are in several languages: {', '.join(found)}. Name only your own"
        )
    return None


def in_utf8(name: str, source: bytes, settings: Settings) -> bytes:
    """A source or a header, as the grader converts it. Other files stay as they are."""
    language = language_of(name, settings)
    if not (settings["repairs_encoding"] and (language or is_header(name))):
        return source
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", "replace").encode()
    replaced = source.decode("utf-8-sig", "replace").encode()
    if replaced == source or source.startswith(codecs.BOM_UTF8):
        return replaced
    if name.endswith(".py") and re.match(rb"(.*\n)?#.*coding[:=]", source):
        return source
    with contextlib.suppress(LookupError):
        if settings["source_encoding"]:
            return source.decode(settings["source_encoding"], "replace").encode()
    return replaced if language and language["utf8"] else source


def is_header(name: str) -> bool:
    return Path(name).suffix in (".h", ".hpp")


def java_name(name: str, source: bytes) -> str:
    """Java wants a public class in a file of its name."""
    found = re.search(rb"(?m)^public\s+(?:\w+\s+)*?class\s+(\w+)", source)
    return (
        Path(name).with_name(f"{found[1].decode()}.java").as_posix() if found else name
    )


def without_void_main(source: bytes) -> bytes:
    """Makes a C or C++ program with `void main` exit with status 0."""
    found = re.search(rb"(?m)^\s*void\s+(main)\s*\(\s*(void\s*\)|\))?", source)
    if not found:
        return source
    arguments = b"" if found[2] else b"count, words"
    start = b"\nint main(int count, char **words) { void_main(%b); return 0; }\n"
    renamed = source[: found.start(1)] + b"void_" + source[found.start(1) :]
    return renamed + start % arguments
