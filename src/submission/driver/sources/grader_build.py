"""Compiles the drivers and a hand-in's modules once, so that no test spends its time on that.

Arguments: the folder to write, and then the modules.
"""

import __future__

import marshal
import os
import sys
from _ast import Call, Expr, Module, Name, PyCF_ONLY_AST, stmt
from importlib.util import MAGIC_NUMBER
from types import CodeType

FUTURE_FLAGS = __future__.annotations.compiler_flag


def save(path: str, contents: bytes) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(contents)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def is_print(statement: stmt) -> bool:
    call = statement.value if isinstance(statement, Expr) else None
    return isinstance(call, Call) and isinstance(call.func, Name) and call.func.id == "print"


def statements(path: str) -> "list[tuple[int, CodeType]]":
    """Each top-level statement with its line, so that one can fail without the others."""
    source = read(path)
    flags = compile(source, path, "exec").co_flags & FUTURE_FLAGS
    tree = compile(source, path, "exec", PyCF_ONLY_AST)
    assert isinstance(tree, Module)
    # A trial such as print(fib(40)) would cost every test its time. It runs only if it may set a variable.
    keeps_prints = b"global " in source or b":=" in source
    return [
        (statement.lineno, compile(Module([statement], []), path, "exec", flags))
        for statement in tree.body
        if keeps_prints or not is_print(statement)
    ]


def main() -> None:
    out, *modules = sys.argv[1:]
    folder, own_name = os.path.split(__file__)
    for name in os.listdir(folder):
        if name.startswith("grader_") and name != own_name:
            code = compile(read(f"{folder}/{name}"), f"<{name[:-3]}>", "exec")
            save(f"{out}/{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    for path in modules:
        try:
            save(f"{out}/statements/{path}", marshal.dumps(statements(path[2:])))
        except (SyntaxError, ValueError, RecursionError):
            pass  # Python reports it if the module is ever imported.


main()
