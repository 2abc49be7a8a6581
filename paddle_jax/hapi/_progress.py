"""Progress lines for `Model`."""

import html
import numbers
import sys
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

_BAR_WIDTH = 30
_SECONDS_BETWEEN_REDRAWS = 0.05


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return " ".join(map(_shown, np.ravel(value) if isinstance(value, np.ndarray) else value))
    if isinstance(value, numbers.Real):
        return f"{value:.4f}" if abs(float(value)) > 1e-3 else f"{value:.4e}"
    return str(value)


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.0f}{unit}"
    return f"{seconds * 1e6:.0f}us"


def _in_notebook() -> bool:
    """Whether output goes to a Jupyter kernel's front end."""
    return type(sys.stdout).__module__.startswith("ipykernel.")


class _NotebookBar:
    """One output of a cell, which is replaced on each update."""

    def __init__(self) -> None:
        self._handle: Any = None

    def draw(self, line: str, done: int, total: int | None) -> None:
        from IPython.display import display

        amount = f' value="{done}" max="{total}"' if total else ""
        bar = f'<progress{amount} style="width: 14em; vertical-align: middle"></progress>'
        text = f'<span style="font-family: monospace; font-size: 13px">{html.escape(line)}</span>'
        bundle = {"text/plain": line, "text/html": f"{bar} {text}"}
        if self._handle is None:
            self._handle = display(bundle, raw=True, display_id=True)
        else:
            self._handle.update(bundle, raw=True)


class ProgressBar:
    """Reports a pass over `num` steps: as a bar that is drawn again (`verbose=1`), or a line each time (2).

    In a notebook both are a live bar.
    """

    def __init__(self, num: int | None = None, verbose: int = 1) -> None:
        self._num, self._verbose = num, verbose
        self._started, self._drawn_at, self._drawn_width = time.monotonic(), -np.inf, 0
        self._live = _NotebookBar() if verbose and _in_notebook() else None

    def update(self, current_num: int, values: Sequence[tuple[str, Any]] = (), last: bool = False) -> None:
        now, total = time.monotonic(), self._num
        last = last or current_num == total
        if (self._verbose == 1 or self._live) and not last and now - self._drawn_at < _SECONDS_BETWEEN_REDRAWS:
            return
        pace = (now - self._started) / max(current_num, 1)
        parts = [f"step {current_num:{len(str(total))}d}/{total}" if total else f"step {current_num:3d}"]
        parts += [f"{name}: {_shown(value)}" for name, value in values]
        if self._verbose == 1 and total and not self._live:
            done = "=" * (_BAR_WIDTH * current_num // total)
            parts[0] += f" [{(done + '>')[:_BAR_WIDTH]:.<{_BAR_WIDTH}}]"
        if (self._verbose == 1 or self._live) and total and not last:
            parts.append(f"ETA: {pace * (total - current_num):.0f}s")
        line = " - ".join([*parts, f"{_duration(pace)}/step"])
        if self._live:
            self._live.draw(line, current_num, total or (current_num if last else None))
            self._drawn_at = now
        elif self._verbose == 1:
            sys.stdout.write("\r" + line.ljust(self._drawn_width) + ("\n" if last else ""))
            self._drawn_at, self._drawn_width = now, len(line)
        elif self._verbose:
            sys.stdout.write(line + "\n")
        sys.stdout.flush()
