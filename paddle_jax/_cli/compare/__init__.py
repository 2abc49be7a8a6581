"""`paddle-jax compare`: runs a script here and under real Paddle, and names the first value that differs."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
from typing import Any


def add_commands(commands: Any) -> None:
    parser = commands.add_parser(
        "compare",
        help="run a script here and under real Paddle; report the first layer that differs, and both times",
        description="The script runs twice on each side: alone for the time, then in step with the other side, "
        "from Paddle's weights and inputs. The status is 1 for a difference, and 2 if there is no verdict.",
    )
    parser.add_argument("script")
    parser.add_argument("--paddle", required=True, metavar="PYTHON", help="an interpreter that has real Paddle")
    parser.add_argument("--steps", type=int, help="stop after this many updates, or batches from a DataLoader")
    parser.add_argument("--tolerance", type=float, default=1e-4, help="the relative error allowed (default 1e-4)")
    parser.add_argument("--args", nargs=argparse.REMAINDER, default=[], help="all that follows is for the script")
    parser.set_defaults(run=_run)


def _complaint(options: argparse.Namespace) -> str | None:
    if os.name != "posix":
        return "this command needs Linux or macOS"
    if not os.path.isfile(options.script):
        return f"there is no file {options.script!r}"
    if os.path.isdir(options.paddle) or not shutil.which(options.paddle):
        return f"--paddle takes a Python interpreter, such as venv/bin/python; {options.paddle!r} is not one"
    if options.steps is not None and options.steps < 1:
        return f"--steps must be 1 or more, got {options.steps}"
    return None if 0 < options.tolerance < 1 else f"--tolerance must lie between 0 and 1, got {options.tolerance}"


def _run(options: argparse.Namespace) -> int:
    if complaint := _complaint(options):
        print(f"paddle-jax compare: {complaint}", file=sys.stderr)
        return 2
    from . import report, runs

    python = os.path.abspath(shutil.which(options.paddle) or "")
    job = runs.Job([os.path.abspath(options.script), *options.args], python, options.steps, options.tolerance)
    print("Timing real Paddle...", file=sys.stderr)
    theirs = job.alone(is_real=True)
    if "version" not in theirs.note:
        print(report.failure(f"{python} could not start real Paddle", theirs))
        return 2
    print("Timing paddle_jax...", file=sys.stderr)
    ours = job.alone(is_real=False)
    print("Comparing...", file=sys.stderr)
    text, status = report.verdict(theirs, ours, *job.in_step())
    print(text)
    return status
