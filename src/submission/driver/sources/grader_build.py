"""Compiles the drivers and a hand-in's modules once, so that no test spends its time on that.

Arguments: the folder to write, and then the modules.
"""

import __future__

import ast
import marshal
import os
import sys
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


def called_name(node: "ast.AST | None") -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def is_trial(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called_name(statement.value) in ("print", "main")


def functions_of(statement: ast.stmt) -> "list[str]":
    """The names that a `def` or a `class` defines and calls."""
    if not isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return []
    return sorted({statement.name, *map(called_name, ast.walk(statement))} - {""})


def statements(path: str) -> "list[tuple[int, CodeType, list[str]]]":
    """Each top-level statement with its line and its functions, so that one can fail without the others."""
    source = read(path)
    flags = compile(source, path, "exec").co_flags & FUTURE_FLAGS
    tree = ast.parse(source, path)
    # A trial such as print(fib(40)) would cost every test its time. It runs only if it may set a variable.
    keeps_trials = any(isinstance(node, (ast.Global, ast.NamedExpr)) for node in ast.walk(tree))
    return [
        (statement.lineno, compile(ast.Module([statement], []), path, "exec", flags), functions_of(statement))
        for statement in tree.body
        if keeps_trials or not is_trial(statement)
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
