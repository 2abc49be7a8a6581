"""Counts flushes by the user's line, and notes how each new graph differs from that line's last."""

from __future__ import annotations

import atexit
import collections
import dataclasses
import linecache
import os
import sys
from typing import IO, Any

from ..base.callers import boundary
from ..ir.kernel import Kernel
from ..ir.plan import Graph

_MOST_LINES = 512
_MOST_SHOWN = 20


@dataclasses.dataclass
class Line:
    """What one line of the user's code has made the engine do."""

    flushes: int = 0
    interpreted: int = 0
    new_graphs: int = 0
    compiles: int = 0
    compile_seconds: float = 0.0
    seconds: float = 0.0
    last: Graph | None = None
    # How often each kind of change made a new graph, and the latest case of it.
    changes: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)
    cases: dict[str, str] = dataclasses.field(default_factory=dict)

    def note(self, graph: Graph, is_new: bool) -> None:
        self.flushes += 1
        if is_new:
            self.new_graphs += 1
            if self.last is not None:
                kind, self.cases[kind] = _difference(self.last, graph)
                self.changes[kind] += 1
        self.last = graph


_lines: dict[tuple[str, int, str], Line] = {}


def current_line() -> Line:
    frame, called = boundary()
    key = (frame.f_code.co_filename, frame.f_lineno or 0, called.f_code.co_name)
    found = _lines.get(key)
    if found is None:
        if len(_lines) >= _MOST_LINES:
            _lines.pop(min(list(_lines.items()), key=lambda item: item[1].seconds)[0], None)
        found = _lines[key] = Line()
    return found


def _types(kernel: Kernel) -> str:
    return ", ".join(f"{dtype.name}{list(shape)}" for shape, dtype, weak in kernel.inputs[:4] if not weak)


def _difference(old: Graph, new: Graph) -> tuple[str, str]:
    for position, (before, after) in enumerate(zip(old.nodes, new.nodes)):
        if before == after:
            continue
        name = after[0].name
        if before[0].name != name:
            return "other ops", f"op {position + 1} was `{before[0].name}`, then `{name}`"
        if list(before[0].inputs) != list(after[0].inputs):
            return "new shapes or dtypes", f"`{name}` took {_types(before[0])}, then {_types(after[0])}"
        if before[0] is not after[0]:
            return "a changed argument", f"`{name}` got another value for one that is compiled in, such as an axis"
        return "other inputs", f"`{name}` read other tensors"
    if len(old.nodes) != len(new.nodes):
        return "other ops", f"there were {len(old.nodes)} ops, then {len(new.nodes)}"
    return "other results", f"{len(old.outputs)} results were still referenced, then {len(new.outputs)}"


def _described(key: tuple[str, int, str], line: Line) -> str:
    path, number, called = key
    rows = [
        f"{path}:{number}  {linecache.getline(path, number).strip()}",
        f"  {line.seconds:.3f} s in `{called}`: flushes {line.flushes}, interpreted {line.interpreted}, "
        f"new graphs {line.new_graphs}, compiles {line.compiles} ({line.compile_seconds:.1f} s)",
    ]
    rows += [f"  {count} from {kind}: {line.cases[kind]}" for kind, count in line.changes.most_common()]
    return "\n".join(rows)


def explain(file: IO[str] | None = None, reset: bool = False) -> None:
    """Print which lines made pending ops run, slowest first, with what changed to cause each new graph.

    It covers the time since the process started, or since the last call with `reset`.
    """
    ordered = sorted(list(_lines.items()), key=lambda item: -item[1].seconds)  # noqa: C414
    total: Any = sum(line.flushes for _, line in ordered), sum(line.compiles for _, line in ordered)
    print(f"paddle_jax: flushes {total[0]}, compiles {total[1]}, from {len(ordered)} line(s)", file=file)
    for each in ordered[:_MOST_SHOWN]:
        print(_described(*each), file=file)
    if reset:
        _lines.clear()


if os.environ.get("PADDLE_JAX_EXPLAIN", "0") not in ("", "0"):
    atexit.register(lambda: explain(sys.stderr))
