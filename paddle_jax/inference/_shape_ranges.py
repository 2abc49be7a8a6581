"""The smallest, largest and commonest shape of each input, and the text file in which Paddle keeps them."""

from __future__ import annotations

import collections
import re
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

Ranges: TypeAlias = dict[str, tuple[tuple[int, ...], ...]]
_FIELDS = ("min_shape", "max_shape", "opt_shape")


def checked(smallest: Mapping[str, Sequence[int]], *others: Mapping[str, Sequence[int]]) -> Ranges:
    """Ranges from the minimum, maximum and optimal shapes by name."""
    ranges = {}
    for name in dict.fromkeys(name for each in (smallest, *others) for name in each):
        if any(name not in each for each in (smallest, *others)):
            raise ValueError(f"(InvalidArgument) The input `{name}` needs a minimum, maximum and optimal shape.")
        low, high, best = ranges[name] = tuple(tuple(map(int, each[name])) for each in (smallest, *others))
        if not len(low) == len(high) == len(best) or not all(a <= b <= c for a, b, c in zip(low, best, high)):
            raise ValueError(
                f"(InvalidArgument) The shapes of `{name}` must have one rank, and minimum <= optimal <= maximum; "
                f"got {list(low)}, {list(best)} and {list(high)}."
            )
    return ranges


def read(path: str) -> Ranges:
    bounds: list[dict[str, list[int]]] = [{} for _ in _FIELDS]
    for entry in re.findall(r"shape_range_info\s*\{([^{}]*)\}", Path(path).read_text(errors="replace")):
        if name := re.search(r'name:\s*"([^"]*)"', entry):
            for field, shapes in zip(_FIELDS, bounds):
                shapes[name[1]] = [int(size) for size in re.findall(rf"{field}:\s*(\d+)", entry)]
    return checked(*bounds)


class Collector:
    """Keeps a file up to date with the shapes that a model has been given."""

    def __init__(self, path: str) -> None:
        self._path, self._text, self._lock = Path(path), "", threading.Lock()
        self._sizes: dict[str, list[collections.Counter[int]]] = {}

    def note(self, shapes: Mapping[str, Sequence[int]]) -> None:
        with self._lock:
            lines = []
            for name, shape in shapes.items():
                axes = self._sizes.setdefault(name, [collections.Counter() for _ in shape])
                for counts, size in zip(axes, shape):
                    counts[size] += 1
                bounds = map(min, axes), map(max, axes), (counts.most_common(1)[0][0] for counts in axes)
                fields = [f"  {field}: {size}" for field, sizes in zip(_FIELDS, bounds) for size in sizes]
                lines += ["shape_range_info {", f'  name: "{name}"', *fields, "}\n"]
            if (text := "\n".join(lines)) != self._text:
                self._path.write_text(text)
                self._text = text
