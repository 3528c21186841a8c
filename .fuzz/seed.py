#!/usr/bin/env python3
"""Fills fuzz/corpus with first inputs, made from the repository's examples and tests."""

import hashlib
import io
import re
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
RUST_STRING = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)


def files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for it in patterns for path in sorted(ROOT.glob(it))]


def strings(*patterns: str) -> Iterator[bytes]:
    """The string literals of Rust files, with their commonest escapes undone."""
    for source in files(*patterns):
        for raw, plain in RUST_STRING.findall(source.decode()):
            for escape, letter in [("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t"), ('\\"', '"')]:
                plain = plain.replace(escape, letter)
            yield (raw or plain).encode()


def class_file() -> Iterator[bytes]:
    for source in ROOT.glob("problems/*/submissions/accepted/*.java"):
        with tempfile.TemporaryDirectory() as folder:
            kit = source.parents[2] / "kit"
            subprocess.run(["javac", "-d", folder, "-sourcepath", kit, source], check=True)
            yield from (path.read_bytes() for path in Path(folder).rglob("*.class"))


def description() -> Iterator[bytes]:
    for number, text in enumerate(strings("src/description/tests/*.rs")):
        if re.search(rb"[A-Z]{3}\(", text):
            yield text + b"\0" + b"3\n1 2 3\n\0" + bytes([number % 40, 0, 1, number % 2, 85])


def dialogue() -> Iterator[bytes]:
    yield from files("problems/*/**/*.in")
    for lines in strings("src/bundled/guess_the_ball/tests/rules.rs"):
        yield b"3\n2\n0\n1\n\0" + lines
    yield b"4 1 2 3 1\0" + b"? 2 1 3\n? 1 2\n=\n" * 7


def hand_in() -> Iterator[bytes]:
    yield from files("tests/fixtures/**/*.zip")
    for folder in sorted(ROOT.glob("examples/lab/download/*")):
        paths = [folder] if folder.is_file() else sorted(folder.rglob("*.*"))
        script = "".join(f"@0{it.relative_to(folder.parent)}\n{it.stem}\n" for it in paths)
        for start in ["", "@zlab.zip\n", "@tlab.tar\n", "@plab.tar.gz\n"]:
            yield f"{start}{script}@2link.c\nmain.c\n@5build\n@.\n@0a.c\nint".encode()
        packed, tarred = io.BytesIO(), io.BytesIO()
        with (
            zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as as_zip,
            tarfile.open(fileobj=tarred, mode="w:gz") as as_tar,
        ):
            for path in paths:
                as_zip.write(path, path.relative_to(folder.parent))
                as_tar.add(path, path.relative_to(folder.parent))
        yield from [packed.getvalue(), tarred.getvalue()]


def literal() -> Iterator[bytes]:
    for text in strings("src/problem/calls/tests.rs"):
        yield from [text, b"\n\x1estart\nhi\n\x1ereturned " + text + b"\n"]
    yield b"(list[int], x: float, str) -> bool\nf([1, 2], 3, 'a')"
    yield b"tokenfailed\t1\tA\x1fb\ta.py\t3\tno\\nway\n"


def sheet() -> Iterator[bytes]:
    yield from files("examples/**/*.csv", "tests/fixtures/**/*.csv")
    yield from strings("src/time/tests.rs", "src/table/tests.rs")
    yield "Name\tID\r\nAlpha\t1\r\n".encode("utf-16")

    snippets = list(strings("tests/cli/workbooks.rs"))
    for cell in [it.partition(b"|") for it in snippets if it.startswith(b"office:")]:
        row = b"<table:table-row><table:table-cell %b><text:p>%b</text:p></table:table-cell></table:table-row>"
        yield b"<office:body><table:table>%b%b</table:table></office:body>" % (row % (b"", b"Name"), row % cell[::2])
    kind = b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = b'<Relationships><Relationship Id="r" Type="%b/%b" Target="%b"/></Relationships>'
    other_parts = [
        b'<sst uniqueCount="1"><si><t>Name</t></si></sst>',
        next(it for it in snippets if it.startswith(b"<styleSheet>")),
        b'<workbook xmlns:r="%b"><sheets><sheet name="One" r:id="r"/></sheets></workbook>' % kind,
        link % (kind, b"worksheet", b"worksheets/sheet1.xml"),
        link % (kind, b"officeDocument", b"xl/workbook.xml"),
    ]
    for value in [it for it in snippets if re.match(rb"<c\b", it)]:
        rows = b'<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="2">%b</row>' % value
        merged = b'<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
        yield b"\0".join([b"<worksheet><sheetData>%b</sheetData>%b</worksheet>" % (rows, merged), *other_parts])


for target in [class_file, description, dialogue, hand_in, literal, sheet]:
    corpus = FUZZ / "corpus" / target.__name__
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in target():
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
