"""`paddle-jax check`: what in a project is missing or differs here, found without running the project."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from collections import Counter
from typing import Any

from . import sources
from .differences import Page
from .findings import Finding
from .names import Names
from .scanner import Scanner

_CLEAN, _PROBLEMS, _BAD_USAGE = range(3)
# The scanner recurses once or twice for each level of an expression, such as each `+` of a long sum.
_RECURSION_LIMIT = 20_000


def add_commands(commands: Any) -> None:
    parser = commands.add_parser("check", help="list the Paddle names in a project that are missing or differ")
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a script, a notebook or a folder")
    parser.add_argument("--json", action="store_true", help="print one JSON object, with every finding")
    parser.add_argument("--all", action="store_true", help="note the differences in corner cases too")
    parser.add_argument("--strict", action="store_true", help="exit with 1 for notes too")
    parser.set_defaults(run=_run)


def _scan(paths: list[str], with_corner_cases: bool) -> tuple[int, list[Finding]]:
    """How many files there are, and what was found in them."""
    names, findings = Names(), list[Finding]()
    differences = Page(names, with_corner_cases)
    files = sources.find(paths, findings.append)
    added: set[str] = set()
    for path in files:
        scanner = Scanner(path, names, differences)
        try:
            scanner.scan(sources.parse(path, findings.append))
        except RecursionError:
            findings.append(Finding(path, None, 1, 1, "unreadable", None, "its expressions nest too deeply"))
        findings += scanner.findings
        added |= scanner.added
    # A project may give Paddle a name in one file, and use it in another.
    kept = [each for each in findings if each.kind != "missing" or each.name not in added]
    return len(files), sorted(
        dict.fromkeys(kept), key=lambda each: (each.file, each.cell or 0, each.line, each.column)
    )


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _print(files: int, findings: list[Finding]) -> None:
    """Each note once, and then each problem, so that the problems stay on the screen."""
    notes = [each for each in findings if not each.is_problem]
    places = Counter(each.description for each in notes)
    for each in notes:
        if count := places.pop(each.description, 0):
            more = f" (and {_counted(count - 1, 'more place')})" if count > 1 else ""
            print(f"{each.place}: note: {each.description}{more}")
    for each in findings:
        if each.is_problem:
            print(f"{each.place}: problem: {each.description}")
    problems = len(findings) - len(notes)
    print(f"{_counted(files, 'file')} checked: {_counted(problems, 'problem')}, {_counted(len(notes), 'note')}")


def _run(options: argparse.Namespace) -> int:
    for path in options.paths:
        if not os.path.exists(path):
            print(f"paddle-jax check: there is no file or folder {path!r}", file=sys.stderr)
            return _BAD_USAGE
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        files, findings = _scan(options.paths, options.all)
    finally:
        sys.setrecursionlimit(usual_limit)
    if not files and not findings:
        print(f"paddle-jax check: found no .py or .ipynb file in {', '.join(options.paths)}", file=sys.stderr)
        return _BAD_USAGE
    problems = sum(each.is_problem for each in findings)
    if options.json:
        rows = [each._asdict() for each in findings]
        print(json.dumps({"files": files, "problems": problems, "findings": rows}, indent=1))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a file's name may be in any encoding
        _print(files, findings)
    return _PROBLEMS if problems or (options.strict and findings) else _CLEAN
