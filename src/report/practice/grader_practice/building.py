"""Builds the student's program in a scratch folder, with the grader's commands."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from . import sources
from .running import Failure, Program
from .settings import CannotRun, Language, Settings, put, read

COMPILE_SECONDS = 300
LARGEST_STACK_MB = 1024
LIBRARY = ".library"
# The grader's own commands for these need its machine.
PORTABLE_COMPILE = {
    "go": ["{tool}", "build", "-o", "{out}/program.exe", "{sources}"],
    "kotlin": [
        "{tool}",
        "-nowarn",
        "-include-runtime",
        "-d",
        "{out}/a.jar",
        "{sources}",
    ],
}
PORTABLE_RUN = {
    "go": ["{out}/program.exe"],
    "kotlin": ["{runtime}", "-Xss{stack_mb}m", "-jar", "{out}/a.jar"],
    "python": ["{tool}", "-B", "{main}"],
}


def build(paths: list[Path], settings: Settings, scratch: Path) -> Program:
    files = sources.files_named(paths)
    folder = scratch / "source"
    if settings["make"]:
        return with_makefile(files, settings, folder, settings["make"])
    language = sources.choose_language(list(files), settings)
    if language is None:
        is_program = len(files) == 1 and paths[0].is_file()
        if (
            is_program
            and settings["takes_executables"]
            and os.access(paths[0], os.X_OK)
        ):
            return Program([str(paths[0].resolve())])
        endings = [it["extensions"][0] for it in settings["languages"]]
        raise CannotRun(f"name a source file that ends in .{', .'.join(endings)}")
    if language["refusal"]:
        raise CannotRun(language["refusal"])
    contents = {
        name: sources.in_utf8(name, path.read_bytes(), settings)
        for name, path in files.items()
    }
    return Build(language, settings, folder).program(contents, paths[0].is_file())


def with_makefile(
    files: dict[str, Path], settings: Settings, folder: Path, name: str
) -> Program:
    for language in settings["languages"]:
        has_library = language["library_files"] or language["library_link"]
        is_used = sources.sources_in(list(files), language, settings)
        if is_used and (language["refusal"] or has_library):
            lack = "this script cannot add a library to a Makefile"
            raise CannotRun(language["refusal"] or lack)
    for file, path in files.items():
        if file != name and path.suffix != ".o":
            put(folder, file, path.read_bytes())
    if not any(file.lower() in ("makefile", "gnumakefile") for file in files):
        raise CannotRun("name your Makefile and your sources, or their folder")
    compile_with([find_tool(["make"])], folder)
    made = shutil.which(name, path=folder)
    if not made:
        raise Failure("compile_error", f"`make` made no program called {name}")
    return Program([made], companions=folder)


def find_tool(names: list[str]) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise CannotRun(f"{names[0]} is not installed, or not on the PATH")


def compile_with(command: list[str], folder: Path) -> str:
    """Returns what the command said."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, "LC_MESSAGES": "C", "LANGUAGE": "C"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=COMPILE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CannotRun(f"cannot run the compiler: {error}") from None
    said = done.stdout.decode(errors="replace")
    if done.returncode != 0:
        raise Failure("compile_error", said)
    return said


class Build:
    def __init__(self, language: Language, settings: Settings, folder: Path) -> None:
        self.language, self.settings, self.folder = language, settings, folder
        self.out = folder.with_name("out")
        self.out.mkdir()
        is_python = language["key"] == "python"
        tool = sys.executable if is_python else find_tool(language["tool"])
        memory = settings["limits"]["memory_mb"]
        # The values of a command's {placeholders}.
        self.values: dict[str, list[str]] = {
            "tool": [tool],
            "tool_folder": [str(Path(tool).resolve().parent)],
            "runtime": [find_tool(language["runtime"])] if language["runtime"] else [],
            "out": [str(self.out)],
            "library_folder": [LIBRARY],
            "memory_mb": [str(memory)],
            "stack_mb": [str(min(memory, LARGEST_STACK_MB))],
            "library": [],
            "start_up": [],
            "precompiled": [],
        }

    def program(self, files: dict[str, bytes], starts_from_first: bool) -> Program:
        language, key = self.language, self.language["key"]
        own = self.put_sources(files, starts_from_first)
        warnings = self.warnings(own)
        if key in ("c", "cpp") and self.settings["repairs_void_main"]:
            for name in own:
                put(self.folder, name, sources.without_void_main(files[name]))
        self.make_archive()
        portable = PORTABLE_COMPILE.get(key)
        self.compile([portable] if portable else language["compile"])
        self.values["main"] = [str(self.folder / self.values["main"][0])]
        self.values["class"] = [self.main_class()]
        command = self.filled(PORTABLE_RUN.get(key, language["run"]))
        cost = language["warnings_cost"] if warnings else 0
        return Program(command, language["environment"], self.folder, warnings, cost)

    def put_sources(
        self, files: dict[str, bytes], starts_from_first: bool
    ) -> list[str]:
        """Puts them beside the library. Returns the names of the student's own."""
        language, settings = self.language, self.settings
        linked = sources.sources_in(list(language["library_link"]), language, settings)
        names = []
        for name, contents in files.items():
            if Path(name).name not in [*language["library_files"], *linked]:
                is_java = name.endswith(".java")
                names.append(sources.java_name(name, contents) if is_java else name)
                put(self.folder, names[-1], contents)
        for name, path in language["library_files"].items():
            put(self.folder, name, read(path))
        for name, path in language["library_link"].items():
            put(self.folder / LIBRARY, name, read(path))
        own = sources.sources_in(names, language, settings)
        if not own:
            raise CannotRun("name your own source file, not the library's")
        given = sources.sources_in(list(language["library_files"]), language, settings)
        usual = given + ([] if starts_from_first else own)
        mains = [it for it in usual if Path(it).name in language["default_entry"]]
        main = (mains or own)[0]
        needs_main = any(
            "{main}" in it for it in [language["run"], *language["compile"]]
        )
        if needs_main and len(own) > 1 and not (mains or starts_from_first):
            raise CannotRun("name your files one by one, the main one first")
        headers = {Path(it).parent for it in names if sources.is_header(it)}
        self.values.update(
            main=[f"./{main}"],
            main_folder=[str(Path(main).parent)],
            sources=[f"./{name}" for name in own + given],
            own_sources=[f"./{name}" for name in own],
            header_folders=[f"-I{folder}" for folder in sorted(headers)],
        )
        return own

    def warnings(self, own: list[str]) -> str:
        """What the problem's flags make the compiler say, if it warns of the student's text."""
        check, pattern = self.language["check"], self.language["warning"]
        said = compile_with(self.filled(check), self.folder) if check else ""
        library = [*self.language["library_files"], *self.language["library_link"]]
        for found in re.finditer(pattern, said) if pattern else ():
            name = Path(found.groupdict().get("file") or "").name
            if name in own or name not in library:
                return said
        return ""

    def make_archive(self) -> None:
        """Only a program that calls the library gets it from an archive."""
        language = self.language
        names = [
            it
            for it in language["library_link"]
            if sources.language_of(it, self.settings)
        ]
        if not names:
            return
        values = {
            "tool": [find_tool(language["archive_tool"])],
            "sources": names,
            "objects": [f"{Path(name).stem}.o" for name in names],
            "library": ["library.a"],
        }
        try:
            for command in language["archive"]:
                compile_with(filled(command, values), self.folder / LIBRARY)
        except Failure as failure:
            raise CannotRun(f"the library does not build here:\n{failure}") from None
        self.values["library"] = [f"{LIBRARY}/library.a"]

    def compile(self, tries: list[list[str]]) -> None:
        """The first command that succeeds counts, or else the first one's error."""
        failures = []
        for command in tries:
            try:
                compile_with(self.filled(command), self.folder)
                return
            except Failure as failure:
                failures.append(failure)
        if failures:
            raise failures[0]

    def main_class(self) -> str:
        """A compiled class that has a `main`: the main file's own, if it has one."""
        stem = Path(self.values["main"][0]).stem
        classes = sorted(
            self.out.rglob("*.class"), key=lambda it: (it.stem != stem, it)
        )
        for path in classes:
            if b"\x01\x00\x04main" in path.read_bytes():
                return ".".join(path.relative_to(self.out).with_suffix("").parts)
        return stem

    def filled(self, command: list[str]) -> list[str]:
        return filled(command, self.values)


def filled(command: list[str], values: dict[str, list[str]]) -> list[str]:
    """A placeholder that is a whole word may become any number of words."""

    def value(found: re.Match[str]) -> str:
        return " ".join(values.get(found[1], [found[0]]))

    words = []
    for word in command:
        if word == f"{{{word[1:-1]}}}" and word[1:-1] in values:
            words += values[word[1:-1]]
        else:
            words.append(re.sub(r"\{(\w+)\}", value, word))
    return words
