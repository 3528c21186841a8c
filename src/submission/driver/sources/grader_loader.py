"""Imports a hand-in's modules for their definitions.

A top-level statement that fails, exits or asks for input is left out, and the rest still run.
This runs before every test, so it imports only modules that are built into the interpreter.
"""

# The hand-in's code may raise anything.
# ruff: noqa: BLE001, S102, S110

import builtins
import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType, TracebackType
    from typing import Any, NoReturn

OUT = __file__.rpartition("/")[0]
HAND_IN = OUT.rpartition("/")[0]
PATH_FINDER = sys.meta_path[-1]
# After this many requests for input, a statement is taken to catch the exception and ask for ever.
MOST_READS = 100

# Bound now, as the hand-in may replace them.
write_bytes, exit_now, standard_output = posix.write, posix._exit, sys.stdout
reply_descriptor = posix.dup(1)

loaded: "dict[str, ModuleType]" = {}
endless: "set[tuple[str, int]]" = set()
work: "list[Callable[[], None]]" = []


class AsksForInput(BaseException):
    """Ends a top-level statement. `except Exception` does not catch it."""


class NoInput:
    """Standard input while a module loads. A module that keeps it reads the real one later."""

    def __init__(self, real: "Any") -> None:
        self.real, self.reads = real, 0
        self.statement: tuple[str, int] | None = None

    def stream(self) -> "Any":
        if self.statement is None:
            return self.real if sys.stdin is self else sys.stdin
        self.reads += 1
        if self.reads > MOST_READS:
            endless.add(self.statement)
            sys.stdin, sys.stdout = self.real, standard_output
            start_again()
        raise AsksForInput

    def read(self, size: int = -1) -> "Any":
        return self.stream().read(size)

    def readline(self, size: int = -1) -> "Any":
        return self.stream().readline(size)

    def readlines(self) -> "Any":
        return self.stream().readlines()

    def __iter__(self) -> "Any":
        return iter(self.stream())

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.real, name)


class NoOutput:
    """Standard output while a module loads. A module that keeps it writes to the real one later."""

    def __init__(self, real: "Any") -> None:
        self.real, self.is_loading = real, True

    def write(self, text: str) -> "Any":
        return len(text) if self.is_loading else self.real.write(text)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.real, name)


class Importer:
    """A finder and loader for the modules that the build has split into statements."""

    def __init__(self, path: str = "") -> None:
        self.path = path

    def find_spec(
        self, name: str, path: "Sequence[str] | None", target: "ModuleType | None" = None
    ) -> "ModuleSpec | None":
        spec = PATH_FINDER.find_spec(name, path, target)
        if spec and spec.origin and spec.origin.startswith(HAND_IN + "/"):
            inside = spec.origin[len(HAND_IN) + 1 :]
            if is_split(inside):
                spec.loader = Importer(inside)  # type: ignore[assignment]
        return spec

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        loaded[self.path] = module
        with open(f"{OUT}/statements/{self.path}", "rb") as file:
            statements = marshal.loads(file.read())
        real = sys.stdin
        sys.stdin = stand_in = NoInput(real)
        sys.stdout = silent = NoOutput(sys.stdout)
        names, functions = vars(module), {}
        for line, code, used in statements:
            stand_in.statement, stand_in.reads = (self.path, line), 0
            try:
                if stand_in.statement not in endless:
                    exec(code, names)
            except (AsksForInput, SystemExit):
                pass
            except Exception as error:
                print(f"{self.path}, line {line} was left out: {describe(error)}", file=sys.__stderr__)
            functions.update({name: names.get(name) for name in used if callable(names.get(name, print))})
        stand_in.statement, sys.stdin, silent.is_loading = None, real, False
        if sys.stdout is silent:
            sys.stdout = silent.real
        restore(functions, names)


def restore(functions: "dict[str, Any]", names: "dict[str, Any]") -> None:
    """Undoes a trial such as `mean = mean(xs)` or `sum = 0`. None stands for a built-in function."""
    for name, function in functions.items():
        if name in names and not callable(names[name]):
            if function is not None:
                names[name] = function
            elif hasattr(builtins, name):
                del names[name]


def is_split(path: str) -> bool:
    return posix.access(f"{OUT}/statements/{path}", posix.F_OK)


def load(path: str) -> "ModuleType":
    """The module in the hand-in's file `path`, whether or not `import` could spell its name."""
    if path not in loaded:
        name = path.rpartition("/")[2].rpartition(".")[0].strip("_")
        module = type(sys)(name)
        module.__file__ = f"{HAND_IN}/{path}"
        sys.modules.setdefault(name, module)
        if not is_split(path):
            with open(module.__file__, "rb") as file:
                exec(compile(file.read(), path, "exec"), module.__dict__)
            return module
        Importer(path).exec_module(module)
    return loaded[path]


def describe(error: BaseException) -> str:
    try:
        message = str(error)
    except BaseException:
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def print_traceback(error: BaseException) -> None:
    """As Python would, with only the frames that lie in the hand-in or are called from it."""
    trace: TracebackType | None = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename not in loaded:
        trace = trace.tb_next
    if trace:
        sys.stderr = sys.__stderr__
        sys.__excepthook__(type(error), error.with_traceback(trace), trace)


def reply(line: str) -> None:
    """Writes a line for the grader, after all that the hand-in has printed."""
    for stream in (standard_output, sys.stdout, sys.stderr):
        try:
            stream.flush()
        except Exception:
            pass  # The hand-in has closed or replaced it.
    rest = f"\n{line}\n".encode(errors="replace")
    while rest:
        rest = rest[write_bytes(reply_descriptor, rest) :]


def start_again() -> "NoReturn":
    for name, module in list(sys.modules.items()):
        file = str(getattr(module, "__file__", ""))
        if file.startswith(HAND_IN + "/") and not file.startswith(OUT + "/"):
            del sys.modules[name]
    loaded.clear()
    work[0]()
    exit_now(0)


def set_up() -> None:
    """Does what the `site` module would, which takes too long to import."""
    packages = [folder for folder in sys.argv[1].split(":") if folder]
    sys.path = sys.path[1:] + packages
    sys.meta_path.insert(-1, Importer())
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)
    sys.argv[:] = ["program"]


def run(task: "Callable[[], None]") -> "NoReturn":
    """Threads that the hand-in has left running do not keep the process alive."""
    work.append(task)
    task()
    exit_now(0)
