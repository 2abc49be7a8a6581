"""Counts flushes by the user's line, and notes how each new graph differs from that line's last."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Mapping
from typing import TypeAlias

from ..base.callers import boundary
from ..ir.kernel import Kernel
from ..ir.plan import Graph

_MOST_LINES = 512
_COUNTS = ("flushes", "interpreted", "new_graphs", "compiles", "compile_seconds", "seconds", "changes")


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
    seeks_blocks: bool = False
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


# The file, the line, and the function of this package that it called.
Key: TypeAlias = tuple[str, int, str]
_lines: dict[Key, Line] = {}
forget = _lines.clear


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


def since(earlier: Mapping[Key, Line]) -> dict[Key, Line]:
    """Copies of the counts, less those of an `earlier` call. Lines that have not flushed since are left out."""
    found = {}
    for key, line in list(_lines.items()):
        old = earlier.get(key, Line())
        if line.flushes > old.flushes:
            counts = {name: getattr(line, name) - getattr(old, name) for name in _COUNTS}
            found[key] = Line(**counts, cases=dict(line.cases))
    return found
