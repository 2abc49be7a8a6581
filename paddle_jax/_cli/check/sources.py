"""Finding a project's scripts and notebooks, and parsing them."""

import ast
import json
import os
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from .findings import Finding

Report: TypeAlias = Callable[[Finding], None]
# A syntax tree, and the number of its cell if it is from a notebook.
Unit: TypeAlias = tuple[ast.Module, int | None]

# A syntax tree takes over a hundred times the memory of its source.
MAX_SOURCE_BYTES = 10_000_000
_NOT_THE_PROJECTS = frozenset({"__pycache__", "node_modules", "site-packages", "dist-packages"})
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")

_PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|prun|debug|(write)?file .*\.py)(\s|$)")
_TIMED_STATEMENT = re.compile(r"(\s*)%(?:time|timeit|prun)\s+(?:-[nrp]\s*\d+\s+|-\w+\s+)*(.*)")
_ASSIGNED_MAGIC = re.compile(r"(\s*[\w., ]+=\s*)[%!]")
_MAGIC = re.compile(r"(\s*)([%!?]|[^#]*\?\s*$|(pip|conda|cd|ls|cat|cp|mv|rm|mkdir|env|run|matplotlib) )")


def _is_the_projects(folder: str) -> bool:
    name = os.path.basename(folder)
    is_environment = any(os.path.exists(os.path.join(folder, mark)) for mark in _ENVIRONMENT_MARKS)
    return not (name.startswith(".") or name in _NOT_THE_PROJECTS or is_environment)


def _files_under(root: str, report: Report) -> Iterator[str]:
    def unlisted(error: OSError) -> None:
        report(Finding(error.filename, None, 1, 1, "unreadable", None, str(error.strerror)))

    for parent, folders, names in os.walk(root, onerror=unlisted):
        folders[:] = sorted(each for each in folders if _is_the_projects(os.path.join(parent, each)))
        for name in sorted(names):
            path = os.path.normpath(os.path.join(parent, name))
            if name.endswith((".py", ".ipynb")) and not name.startswith(".") and os.path.isfile(path):
                yield path


def find(paths: Iterable[str], report: Report) -> list[str]:
    """Each file once. A file or folder that is named is taken whatever it is called."""
    files: dict[str, str] = {}
    for path in paths:
        for each in _files_under(path, report) if os.path.isdir(path) else [path]:
            files.setdefault(os.path.realpath(each), each)
    return list(files.values())


def _tree(source: str | bytes) -> ast.Module:
    """Python itself decodes bytes, by their BOM or coding line."""
    if len(source) > MAX_SOURCE_BYTES:
        raise ValueError(f"it holds more than {MAX_SOURCE_BYTES // 10**6} MB of code")
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _as_python(line: str) -> str | None:
    """What stands for a line of IPython's own syntax."""
    if timed := _TIMED_STATEMENT.match(line):
        return timed[1] + timed[2]
    if assigned := _ASSIGNED_MAGIC.match(line):
        return f"{assigned[1]}None"
    return f"{magic[1]}pass" if (magic := _MAGIC.match(line)) else None


def _cell_tree(source: str) -> ast.Module:
    """Only a line that Python refuses is taken for a magic, since `%` also starts lines of strings and sums."""
    lines = textwrap.dedent(source.replace("\r\n", "\n")).split("\n")
    first = next((index for index, line in enumerate(lines) if line), 0)
    if lines[first].startswith("%%"):
        if not _PYTHON_CELL_MAGIC.match(lines[first]):
            return _tree("")
        lines[first] = ""
    while True:
        try:
            return _tree("\n".join(lines))
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            while index and lines[index - 1].endswith("\\"):
                index -= 1
            if (replacement := _as_python(lines[index])) is None:
                raise
            last = index
            while lines[last].endswith("\\") and not replacement.endswith("\\") and last + 1 < len(lines):
                last += 1
            lines[index : last + 1] = [replacement, *[""] * (last - index)]


def _code_cells(content: bytes) -> list[tuple[str, int]]:
    try:
        notebook = json.loads(content)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        cells = enumerate(notebook["cells"] if language.lower().startswith("python") else [], 1)
        return [("".join(cell["source"]), number) for number, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"it is not a Jupyter notebook of format 4 ({type(error).__name__}: {error})") from None


def _unreadable(path: str, cell: int | None, error: Exception, source: str | bytes | None) -> Finding:
    line, column, message = 1, 1, getattr(error, "strerror", None) or str(error) or type(error).__name__
    if isinstance(error, SyntaxError):
        line, column, message = error.lineno or 1, max(error.offset or 1, 1), error.msg
    # Without the zeros of UTF-16.
    text = source.replace(b"\0", b"").decode("latin-1") if isinstance(source, bytes) else source
    matters = text is None or cell is not None or "paddle" in text
    return Finding(path, cell, line, column, "unreadable", None, message, is_problem=matters)


def parse(path: str, report: Report) -> list[Unit]:
    """The file's code. A part that cannot be parsed is reported and left out."""
    try:
        content = Path(path).read_bytes()
        parts: list = _code_cells(content) if path.endswith(".ipynb") else [(content, None)]
    except (OSError, ValueError) as error:
        report(_unreadable(path, None, error, None))
        return []
    units = []
    for source, cell in parts:
        try:
            units.append((_tree(source) if cell is None else _cell_tree(source), cell))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            report(_unreadable(path, cell, error, source))
    return units
