"""Makes one call and writes its result as a literal, which the grader compares.

The first line of standard input holds the file, the function and the call, with tabs between them.
"""

# The hand-in's code may raise anything.
# ruff: noqa: BLE001

import builtins
import sys

import grader_loader as loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARK = "\x1e"
DEEPEST = 32
MOST_CHARACTERS = 4_000_000


class TooLarge(Exception):
    pass


class Writer:
    """Reads a value through the built-in types' own methods, which no subclass can change."""

    def __init__(self) -> None:
        self.characters_left = MOST_CHARACTERS

    def literal(self, value: "Any", depth: int = 0) -> str:
        kind = type(value)
        if value is None or value is ... or kind is bool:
            text = "..." if value is ... else repr(value)
        elif issubclass(kind, int):
            text = int.__repr__(value)
        elif issubclass(kind, float):
            text = float.__repr__(value)
        elif issubclass(kind, str):
            text = str.__repr__(value)
        elif issubclass(kind, bytes):
            text = bytes.__repr__(value)
        elif kind is complex:
            text = f"complex({value.real!r}, {value.imag!r})"
        elif issubclass(kind, (list, tuple, set, frozenset, dict)):
            self.count(1)
            return self.collection(value, depth + 1)
        else:
            text = f"object({str.__repr__(kind.__name__)})"
        self.count(len(text) + 1)
        return text

    def count(self, characters: int) -> None:
        self.characters_left -= characters
        if self.characters_left < 0:
            raise TooLarge

    def collection(self, value: "Any", depth: int) -> str:
        if depth > DEEPEST:
            raise TooLarge
        kind, literal = type(value), self.literal
        if issubclass(kind, dict):
            pairs = [f"{literal(key, depth)}:{literal(item, depth)}" for key, item in dict.items(value)]
            return "{" + ",".join(pairs) + "}"
        base: Any = next(base for base in (list, tuple, set, frozenset) if issubclass(kind, base))
        items = "".join([literal(item, depth) + "," for item in base.__iter__(value)])
        if base is list:
            return f"[{items}]"
        if base is tuple:
            return f"({items})"
        return f"{base.__name__}([{items}])"


def allow_digits(most: int) -> None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(most)


def class_names(error: BaseException) -> str:
    """The exception's classes, but none that only has the name of a built-in one."""
    classes = type.mro(type(error))
    return " ".join(it.__name__ for it in classes if BUILT_IN.get(it.__name__, it) is it)


def outcome(path: str, name: str, call: str) -> str:
    allow_digits(0)
    arguments, keywords = eval(call, {"call": lambda *given, **named: (given, named)})
    function = vars(loader.load(path)).get(name)
    if not callable(function):
        return "missing"
    loader.reply(MARK + "start")
    try:
        value = function(*arguments, **keywords)
    except SystemExit:
        return "exited"
    except BaseException as error:
        was_entered = error.__traceback__ and error.__traceback__.tb_next
        if type(error) is TypeError and not was_entered and hasattr(function, "__code__"):
            return "signature"
        loader.print_traceback(error)
        message = loader.describe(error).partition("\n")[0]
        return f"raised {class_names(error)}\t{message}"
    allow_digits(0)
    try:
        return "returned " + Writer().literal(value)
    except TooLarge:
        return "too-large"


def main() -> None:
    path, name, call = sys.stdin.readline().split("\t", 2)
    loader.set_up()
    folder = f"{loader.HAND_IN}/{path}".rpartition("/")[0]
    sys.path[:0] = dict.fromkeys([folder, loader.HAND_IN])
    loader.run(lambda: loader.reply(MARK + outcome(path, name, call)))


BUILT_IN = dict(vars(builtins))
main()
