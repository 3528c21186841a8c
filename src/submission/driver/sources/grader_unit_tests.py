"""Runs one of the teacher's pytest or unittest tests, or all of them to list them.

Standard input holds a token and the test's id. Each result is a line that starts with the token:
status, id, name, file, line and message, with tabs between them.
"""

# The hand-in's code may raise anything.
# ruff: noqa: BLE001

import os
import sys
import unittest
from importlib import import_module
from importlib.machinery import ModuleSpec

import grader_loader as loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from pathlib import Path
    from types import FrameType, ModuleType
    from typing import Any, NoReturn

TESTS = f"{loader.HAND_IN}/.grader/tests"
NAME_SEPARATOR = "\x1f"
LONGEST_MESSAGE = 4000

# Each use of a name that the hand-in lacks. A test that expects an exception would take the error for it.
missing_names: "list[NameError]" = []


class Result:
    """What became of one test. It has passed only if nothing else was ever recorded."""

    def __init__(self, test_id: str, name: "list[str]", file: str, line: int) -> None:
        self.fields = [test_id, NAME_SEPARATOR.join(name), file, str(line)]
        self.status, self.message = "", ""

    def record(self, status: str, message: str = "") -> None:
        if self.status in ("", "passed"):
            self.status, self.message = status, message

    def record_error(self, error: BaseException, is_assertion: bool) -> None:
        if self.status in ("", "passed"):
            loader.print_traceback(error)
        described = loader.describe(error)
        if is_assertion or is_missing_name(error):
            self.record("failed" if is_assertion else "missing", described.partition(": ")[2])
        else:
            self.record("raised", described)


def is_missing_name(error: BaseException) -> bool:
    """Whether a test itself asked for a name that the hand-in, or an object of its classes, lacks."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or not trace.tb_frame.f_code.co_filename.startswith(TESTS):
        return False
    owner = getattr(error, "obj", None)
    is_hand_ins = any(owner is it or type(owner).__module__ == it.__name__ for it in loader.loaded.values())
    return isinstance(error, NameError) or (isinstance(error, AttributeError) and is_hand_ins)


def outside_a_test(error: BaseException, file: str) -> Result:
    """A failure to load the tests, at the last line of theirs that ran."""
    error = error.__cause__ or error
    line, trace = 0, error.__traceback__
    if isinstance(error, SyntaxError) and (error.filename or "").endswith(file):
        line = error.lineno or 0
    while trace:
        if trace.tb_frame.f_code.co_filename == f"{TESTS}/{file}":
            line = trace.tb_lineno
        trace = trace.tb_next
    result = Result("", [], file, line)
    result.record_error(error, False)
    return result


class Missing:
    """Stands for a name that the tests import and the hand-in lacks, until the tests are loaded."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *arguments: object, **keywords: object) -> "NoReturn":
        missing_names.append(NameError(f"name {self.name!r} is not defined"))
        raise missing_names[-1]


def watch_for_missing_names(frame: "FrameType", event: str, details: "Any") -> "Any":
    if event == "exception" and isinstance(details[1], NameError) and not details[2].tb_next:
        missing_names.append(details[1])
    return watch_for_missing_names if frame.f_code.co_filename.startswith(TESTS) else None


def remove_missing_names() -> None:
    """Then only the tests that use such a name fail."""
    for module in list(sys.modules.values()):
        names = getattr(module, "__dict__", {})
        if str(names.get("__file__")).startswith(loader.HAND_IN):
            for name in [name for name, value in names.items() if type(value) is Missing]:
                del names[name]
                sys.settrace(watch_for_missing_names)


class HandInFinder:
    """Gives the tests the hand-in's files under the names that they import."""

    def __init__(self, modules: "dict[str, list[str]]") -> None:
        self.modules = modules

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        is_package = any(module.startswith(name + ".") for module in self.modules)
        if name in self.modules:
            return ModuleSpec(name, self)  # type: ignore[arg-type]
        return ModuleSpec(name, None, is_package=True) if is_package else None

    def create_module(self, spec: ModuleSpec) -> "ModuleType":
        path, *members = self.modules[spec.name]
        module = loader.load(path)
        for member in members:
            vars(module).setdefault(member, Missing(member))
        return module

    def exec_module(self, module: "ModuleType") -> None:
        pass


class YieldingFinder(HandInFinder):
    """Leaves a name to Python's own modules, installed packages and the tests' helpers."""

    def find_spec(self, name: str, path: "Any", target: object = None) -> "ModuleSpec | None":
        found = super().find_spec(name, path)
        other = found and loader.PATH_FINDER.find_spec(name, path)
        if not other:
            return found
        origin = other.origin or ""
        is_hand_ins = origin.startswith(f"{loader.HAND_IN}/") and not origin.startswith(f"{TESTS}/")
        return found if is_hand_ins and name in self.modules else None


def offer_hand_in(table: "list[list[str]]") -> None:
    """Only a module that the reference has may hide one of Python's own."""
    first, last = ({row[1]: row[2:] for row in table if row[0] == kind} for kind in ("first", "last"))
    for name in first:
        sys.modules.pop(name, None)
    *built_in, importer, path_finder = sys.meta_path
    sys.meta_path = [HandInFinder(first), *built_in, YieldingFinder(last), importer, path_finder]
    paths = [path for path, *_ in [*first.values(), *last.values()]]
    folders = [os.path.dirname(f"{loader.HAND_IN}/{path}") for path in paths]
    sys.path = [TESTS, *sys.path, *dict.fromkeys([*folders, loader.HAND_IN])]


def tests_in(suite: unittest.TestSuite) -> "Iterator[unittest.TestCase]":
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from tests_in(test)
        else:
            yield test


class Recorder(unittest.TestResult):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.result.record("passed")

    def addFailure(self, test: unittest.TestCase, err: "Any") -> None:
        self.result.record_error(err[1], True)

    def addError(self, test: unittest.TestCase, err: "Any") -> None:
        self.result.record_error(err[1], False)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.result.record("skipped")

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: "Any") -> None:
        if err:
            self.result.record_error(err[1], isinstance(err[1], AssertionError))


def run_unittest(files: "list[str]", wanted: str) -> "list[Result]":
    results = []
    for file in files:
        sys.path.insert(0, os.path.dirname(f"{TESTS}/{file}"))
        try:
            module = import_module(os.path.basename(file)[:-3])
        except BaseException as error:
            return [outside_a_test(error, file)]
        remove_missing_names()
        for test in tests_in(unittest.defaultTestLoader.loadTestsFromModule(module)):
            test_id, name = f"{file}::{test.id()}", test.id().split(".")
            if wanted in ("", test_id):
                code = getattr(getattr(test, name[-1], None), "__code__", None)
                results.append(Result(test_id, name, file, code.co_firstlineno if code else 0))
                unittest.TestSuite([test]).run(Recorder(results[-1]))
    return results


def run_pytest(files: "list[str]", wanted: str) -> "list[Result]":
    import pytest  # type: ignore[import-not-found, unused-ignore]

    results: dict[str, Result] = {}

    class Plugin:
        def pytest_collection_modifyitems(self, items: "list[Any]") -> None:
            remove_missing_names()
            items[:] = [item for item in items if wanted in ("", item.nodeid)]
            for item in items:
                file, _, name = item.nodeid.partition("::")
                name, bracket, parameters = name.partition("[")
                parts = [file[:-3], *name.split("::")]
                parts[-1] += bracket + parameters
                results[item.nodeid] = Result(item.nodeid, parts, file, (item.location[1] or 0) + 1)

        def pytest_runtest_logreport(self, report: "Any") -> None:
            if report.passed and report.when == "teardown" and report.nodeid not in not_passed:
                results[report.nodeid].record("passed")
            elif not report.passed:
                not_passed.add(report.nodeid)
                if report.failed:
                    failed.add(report.nodeid)

        def pytest_exception_interact(self, node: "Any", call: "Any") -> None:
            error = call.excinfo.value
            if node.nodeid in results:
                is_assertion = isinstance(error, (AssertionError, pytest.fail.Exception))
                results[node.nodeid].record_error(error, is_assertion)
            else:
                results[""] = outside_a_test(error, node.nodeid.partition("::")[0])

    class Fixtures:
        @pytest.fixture  # type: ignore[misc, untyped-decorator, unused-ignore]
        def tmp_path(self) -> "Path":
            """The sandbox lets a test write only in its working directory."""
            from pathlib import Path

            return Path.cwd()

    not_passed: set[str] = set()
    failed: set[str] = set()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = ["-c", os.devnull, f"--rootdir={TESTS}", f"--confcutdir={TESTS}", "--capture=sys", "--tb=no"]
    options += [f"-pno:{plugin}" for plugin in ("cacheprovider", "faulthandler", "tmpdir", "doctest", "junitxml")]
    pytest.main(options + [f"{TESTS}/{file}" for file in files], [Plugin(), Fixtures()])
    for test_id in failed:
        results[test_id].record("failed")
    return list(results.values())


def take_request() -> "list[str]":
    """Reads standard input, and puts an empty one in its place so that the hand-in cannot."""
    with open(0, "rb", closefd=False) as file:
        request = file.read().decode().split("\n")
    reader, writer = os.pipe()
    os.close(writer)
    os.dup2(reader, 0)
    return request


def escaped(field: str) -> str:
    return field[:LONGEST_MESSAGE].replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n")


def main() -> None:
    token, wanted, *_ = take_request()
    with open(f"{loader.HAND_IN}/.grader/modules.tsv", encoding="utf-8") as file:
        (framework, *files), *table = (line.rstrip("\n").split("\t") for line in file)
    files = [wanted.partition("::")[0]] if wanted else files
    loader.set_up()
    run: Callable[[list[str], str], list[Result]] = run_unittest
    if framework == "pytest":
        import_module("pytest")
        run = run_pytest
    offer_hand_in(table)
    assertions = dict(vars(unittest.TestCase))

    def report() -> None:
        for result in run(files, wanted):
            if any(vars(unittest.TestCase).get(name) is not method for name, method in assertions.items()):
                result.record("failed", "The hand-in has changed unittest's own methods.")
            if wanted and missing_names:
                result.status, result.message = "missing", str(missing_names[0])
            fields = [result.status or "skipped", *result.fields, result.message]
            loader.reply(token + "\t".join(map(escaped, fields)))

    loader.run(report)


main()
