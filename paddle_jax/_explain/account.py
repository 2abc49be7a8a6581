"""The time of a run, summed by activity and by line."""

from __future__ import annotations

import collections
import linecache
from collections.abc import Mapping
from typing import NamedTuple

from .._core.runtime.journal import Key, Line
from .activities import Activity, Entry

_MOST_ROWS = 12
_LEAST_SHARE = 0.01


class Row(NamedTuple):
    place: str
    source: str
    parts: dict[Activity, float]

    @property
    def seconds(self) -> float:
        return sum(self.parts.values())


def _largest_first(parts: Mapping[Activity, float]) -> dict[Activity, float]:
    return dict(sorted(parts.items(), key=lambda item: -item[1]))


def source_of(path: str, line: int) -> str:
    return linecache.getline(path, line).strip()


class Account:
    def __init__(self, seconds: Mapping[Entry, float], flushes: Mapping[Key, Line]) -> None:
        self.seconds, self.total = seconds, sum(seconds.values())
        self.flushes = dict(sorted(flushes.items(), key=lambda item: -item[1].seconds))
        totals: dict[Activity, float] = collections.defaultdict(float)
        for entry, each in seconds.items():
            totals[entry.activity] += each
        self.activities = _largest_first(totals)

    def share(self, seconds: float) -> float:
        return seconds / self.total if self.total else 0.0

    def spent(self, *activities: Activity) -> float:
        return sum(self.activities.get(each, 0.0) for each in activities)

    def slowest(self, activity: Activity) -> str:
        """The line that spent most on `activity`."""
        entries = [each for each in self.seconds if each.activity is activity and each.path]
        entry = max(entries, key=self.seconds.__getitem__, default=None)
        return f"{entry.path}:{entry.line}" if entry else "no line of yours"

    def rows(self) -> list[Row]:
        """The slowest lines and then all others as one, so that the rows add up to the total."""
        lines: dict[tuple[str, int], dict[Activity, float]] = collections.defaultdict(dict)
        for entry, seconds in self.seconds.items():
            lines[entry.path, entry.line][entry.activity] = seconds
        rows: list[Row] = []
        others: dict[Activity, float] = collections.defaultdict(float)
        for (path, line), parts in sorted(lines.items(), key=lambda item: -sum(item[1].values())):
            if path and len(rows) < _MOST_ROWS and self.share(sum(parts.values())) >= _LEAST_SHARE:
                rows.append(Row(f"{path}:{line}", source_of(path, line), _largest_first(parts)))
                continue
            for activity, seconds in parts.items():
                others[activity] += seconds
        return rows + [Row("other lines", "", _largest_first(others))] * bool(others)
