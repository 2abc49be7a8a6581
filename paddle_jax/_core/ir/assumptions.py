"""What an op, or JAX, took for granted while it was traced with symbolic sizes.

JAX raises where `<` cannot be decided, but answers `size % 2 == 0` with False and `if size % 2` with True. A trace
therefore holds only for sizes that would have got the same answers. Python's profiling hook sees the questions.
"""

from __future__ import annotations

import numbers
import os
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

import jax

from ..base.callers import JAX_FOLDER

Result = TypeVar("Result")
# Pairs of sizes that must differ.
Inequalities = list[tuple[Any, Any]]
_ASKED = frozenset({"__eq__", "__ne__", "__hash__"})
_MAY_GIVE_ZERO = frozenset(
    f"__{side}{name}__" for side in ("", "r") for name in ("add", "sub", "mod", "floordiv", "divmod")
)


def _is_size(thing: Any) -> bool:
    return isinstance(thing, numbers.Real) or jax.export.is_symbolic_dim(thing)


def noted(trace: Callable[[], Result]) -> tuple[Result, Inequalities]:
    """Call `trace`. Raises if its assumptions cannot be told."""
    if sys.getprofile() is not None:
        raise RuntimeError("a profiler is running")
    found: Inequalities = []
    hashed: list[Any] = []

    def watch(frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if event == "c_call" or (code.co_name not in _ASKED and code.co_name not in _MAY_GIVE_ZERO):
            return
        asker = frame.f_back.f_code.co_filename if frame.f_back else ""
        if os.path.dirname(asker) == os.path.dirname(code.co_filename):  # the arithmetic of symbols, using itself
            return
        if event == "return" and code.co_name in _MAY_GIVE_ZERO:
            results = result if isinstance(result, tuple) else (result,)
            found.extend((each, 0) for each in results if jax.export.is_symbolic_dim(each))
        elif event == "call" and code.co_name in _ASKED:
            operands: list[Any] = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
            if not operands or not jax.export.is_symbolic_dim(operands[0]):
                return
            if len(operands) == 1:
                hashed.extend(operands if not asker.startswith(JAX_FOLDER) else ())
            elif _is_size(operands[1]) and str(operands[0]) != str(operands[1]):
                found.append((operands[0], operands[1]))

    sys.setprofile(watch)
    try:
        result = trace()
    finally:
        sys.setprofile(None)
    if hashed:
        raise RuntimeError("a size was looked up in a set, a dict or a cache")
    return result, list({repr(pair): pair for pair in found}.values())
