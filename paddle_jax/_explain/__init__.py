"""`explain` and `explaining`: where a program's time goes."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import time
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from .._core.runtime import journal, tape

if TYPE_CHECKING:
    from .sampler import Sampler

_start = time.perf_counter()
# Under PADDLE_JAX_EXPLAIN=1.
_sampler: Sampler | None = None


def explain(file: IO[str] | None = None, reset: bool = False) -> None:
    """Print which lines made pending ops run, what changed to cause each new graph, and where the time went.

    It covers the time since the import, or since the last call with `reset`. The time outside flushes is broken
    down only under `PADDLE_JAX_EXPLAIN=1`; for a part of a program, use `explaining`.
    """
    from . import report

    global _start
    flushes, now = journal.since({}), time.perf_counter()
    report.show(_sampler.seconds() if _sampler else report.unsampled(flushes, now - _start), flushes, file)
    if reset:
        journal.forget()
        _start = time.perf_counter()
        if _sampler:
            _sampler.forget()


@contextlib.contextmanager
def explaining(file: IO[str] | None = None) -> Iterator[None]:
    """Account for all the time of a `with` block, by activity and by line, and name the change that helps most.

    The report is printed as the block ends, also by an error or Ctrl-C. In a notebook it is a picture.
    """
    from . import report
    from .sampler import Sampler

    tape.synchronize()  # earlier work is not the block's
    earlier, sampler = journal.since({}), Sampler()
    try:
        with sampler:
            yield
            tape.synchronize()
    finally:
        report.show(sampler.seconds(), journal.since(earlier), file)


def _explain_at_exit() -> None:
    from .sampler import Sampler

    global _sampler
    atexit.register(explain, sys.stderr)
    _sampler = Sampler().__enter__()
    atexit.register(_sampler.__exit__)


if os.environ.get("PADDLE_JAX_EXPLAIN", "0") not in ("", "0"):
    _explain_at_exit()
