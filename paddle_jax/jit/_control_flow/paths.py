"""What capturing a branch and capturing a loop have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import jax.numpy as jnp
import numpy as np

from ..._core.base.callers import user_line
from ..._core.dispatch import mutation
from ..._core.ir import kernel
from ..._core.ir.value import ArrayType
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor
from ..._core.tracing.capture import Abandoned, Capture, Interruption
from ..._core.tracing.region import Region, Untraceable, apply_region
from ..._nests import mapped
from .._structures import Mismatch

_NO_FAULT = np.iinfo(np.int64).max


class Variables(Protocol):
    """The variables that a branch or loop assigns, and that are read afterwards."""

    def get(self) -> list[Any]: ...
    def set(self, values: Sequence[Any]) -> None: ...
    def checkpoint(self) -> Callable[[], None]:
        """A function that restores every assigned variable, read afterwards or not."""


def peek(capture: Capture, condition: Tensor) -> bool | None:
    """What the condition is for this call's data; None where that path is not the real one."""
    return None if capture.speculative else bool(state.tape.peek(condition._value))


def give_up(capture: Capture, error: BaseException) -> None:
    if isinstance(error, Mismatch):
        capture.root.refuses(f"mismatch: {error}")
    if isinstance(error, Abandoned):
        capture.stop(error.args[0])
    else:
        why = str(error) if isinstance(error, Untraceable) else f"a path not taken, which raises {error!r}"
        capture.stop(Interruption(why, user_line()))


def region_of(capture: Capture, redo: Callable[[], None], outputs: Sequence[Tensor]) -> Region:
    redo()
    try:
        with capture:
            region = Region(capture, outputs)
    finally:
        capture.rewind()
    if not all(merges for _, merges in region.checks):
        raise Untraceable("a check on values under a condition on a tensor")
    return region


def apply_function(
    name: str, function: Any, inputs: list[Tensor], reach: list[int], checks: list[Any]
) -> list[Tensor]:
    types = [ArrayType(each._value.shape, each._value.dtype) for each in inputs]
    return apply_region(kernel.build(name, function, types), inputs, reach, checks)


def moved(mask: int, positions: Sequence[int]) -> int:
    return sum(1 << position for bit, position in enumerate(positions) if mask >> bit & 1)


def no_faults(region: Region) -> list[Any]:
    kinds = region.output_types[len(region.output_types) - len(region.checks) :]
    return [jnp.full(kind.shape, _NO_FAULT, kind.dtype) for kind in kinds]


def write_back(targets: Sequence[Tensor], results: Sequence[Tensor]) -> None:
    for target, result in zip(targets, results):
        if result.stop_gradient or (target.is_leaf and not target.stop_gradient):
            mutation.assign(target, result)
        else:
            mutation.write(target, result)


class Choice:
    """Stands in a variable for the result at `index`."""

    def __init__(self, index: int) -> None:
        self.index = index


def resolved(template: Any, results: Sequence[Tensor], other: Callable[[Any], Any] = lambda each: each) -> Any:
    return mapped(lambda each: results[each.index] if type(each) is Choice else other(each), template)
