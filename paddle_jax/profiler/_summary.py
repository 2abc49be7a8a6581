"""Tables of the events of a trace."""

from __future__ import annotations

import collections
import enum
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from ._trace import Event

_MICROSECONDS = {"s": 1e6, "ms": 1e3, "us": 1.0, "ns": 1e-3}


class SortedKeys(enum.Enum):
    CPUTotal = 0
    CPUAvg = 1
    CPUMax = 2
    CPUMin = 3
    GPUTotal = 4
    GPUAvg = 5
    GPUMax = 6
    GPUMin = 7


class SummaryView(enum.Enum):
    DeviceView = 0
    OverView = 1
    ModelView = 2
    DistributedView = 3
    KernelView = 4
    OperatorView = 5
    MemoryView = 6
    MemoryManipulationView = 7
    UDFView = 8


_PHASES = ("ProfileStep", "Dataloader", "Forward", "Backward", "Optimization")
_COLLECTIVES = ("all-reduce", "all-gather", "all-to-all", "reduce-scatter", "collective", "nccl")


def _of(*categories: str) -> Callable[[Event], str | None]:
    return lambda event: event.name if event.category in categories else None


def _named(*words: str) -> Callable[[Event], str | None]:
    return lambda event: event.name if event.duration and any(w in event.name.lower() for w in words) else None


# Each table's title, and the row that an event counts in.
_VIEWS: dict[SummaryView, tuple[str, Callable[[Event], str | None]]] = {
    SummaryView.DeviceView: ("Device", lambda event: event.device if event.category == "Kernel" else None),
    SummaryView.OverView: ("Overview", lambda event: None if event.category == "Usage" else event.category),
    SummaryView.ModelView: ("Model", lambda event: event.category if event.category in _PHASES else None),
    SummaryView.DistributedView: ("Distribution", _named(*_COLLECTIVES)),
    SummaryView.OperatorView: ("Operator", _of("Operator", "PythonOp")),
    SummaryView.KernelView: ("Kernel", _of("Kernel")),
    SummaryView.MemoryManipulationView: ("Memory Manipulation", _named("memcpy", "memset", "transfer")),
    SummaryView.UDFView: ("UserDefined", _of("PythonUserDefined", "UserDefined")),
}


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    cells = [list(map(str, row)) for row in (header, *rows)]
    first, *widths = (max(map(len, column)) for column in zip(*cells))
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in cells]
    return "\n".join([f" {title} ".center(len(lines[0]), "-"), *lines, ""])


def _outermost(events: list[Event]) -> Iterator[Event]:
    """Without the events that lie inside another, whose time would count twice."""
    ends: dict[tuple[str, str], float] = {}
    for each in sorted(events, key=lambda event: (event.start, -event.duration)):
        if each.start >= ends.get((each.device, each.thread), each.start):
            ends[each.device, each.thread] = each.start + each.duration
            yield each


def _timings(groups: dict[str, list[Event]], sorted_by: SortedKeys, unit: float) -> list[list[Any]]:
    rows: list[list[Any]] = []
    for name, events in groups.items():
        times = [each.duration / unit for each in _outermost(events)]
        rows.append([name, len(times), sum(times), sum(times) / len(times), max(times), min(times)])
    rows.sort(key=lambda row: row[2 + sorted_by.value % 4], reverse=not sorted_by.name.endswith("Min"))
    return [[*row[:2], *(f"{each:.2f}" for each in row[2:])] for row in rows]


def usage(events: list[Event], key: str, title: str) -> list[str]:
    """The table of a figure that ops noted: "bytes" or "flops"."""
    calls, totals = collections.Counter[str](), collections.Counter[str]()
    for each in events:
        if each.category == "Usage" and each.details.get(key):
            calls[each.name] += 1
            totals[each.name] += int(each.details[key])
    rows = [[name, calls[name], total] for name, total in totals.most_common()]
    return [table(f"{title} Summary", ["Name", "Calls", key], rows)] if rows else []


def tables(
    events: list[Event],
    sorted_by: SortedKeys,
    op_detail: bool,
    thread_sep: bool,
    time_unit: str,
    views: Collection[SummaryView],
) -> Iterator[str]:
    if time_unit not in _MICROSECONDS:
        raise ValueError(f"time_unit must be one of {', '.join(_MICROSECONDS)}; got {time_unit!r}.")
    for view, (title, row_of) in _VIEWS.items():
        groups = collections.defaultdict(list)
        for each in events if view in views else ():
            if (name := row_of(each)) is not None:
                shapes = each.details.get("shapes") if op_detail and view is SummaryView.OperatorView else None
                groups[" ".join(filter(None, [name, shapes, f"on {each.thread}" if thread_sep else ""]))].append(
                    each
                )
        if groups:
            rows = _timings(groups, sorted_by, _MICROSECONDS[time_unit])
            yield table(f"{title} Summary ({time_unit})", ["Name", "Calls", "Total", "Avg", "Max", "Min"], rows)
    if SummaryView.MemoryView in views:
        yield from usage(events, "bytes", "Memory")
