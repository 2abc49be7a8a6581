"""Checks on values, such as indices.

They raise at the call if the value is at hand or the caller would catch the error, else at the next flush.
docs/engine.md lists those that can wait.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import TypeAlias

import jax.numpy as jnp
import numpy as np
from numpy.typing import ArrayLike

from .. import dtypes
from ..base import meshes
from ..base.callers import user_line
from ..base.errors import AxisError, DtypeError
from ..base.handlers import would_be_caught
from ..base.recorder import current
from ..runtime.recording import Guard
from ..runtime.tape import Tape, state
from ..runtime.traced import Traced
from ..tensor import Tensor
from .op import Array, op

Diagnose: TypeAlias = Callable[[np.ndarray], Exception | None]
# Python goes through this many numbers before NumPy has begun.
_FEW = 32


def add_guard(check: Guard) -> None:
    capture = current.top.capture
    if capture is not None:
        capture.guards.append(check)
    if capture is not None and capture.speculative:
        return
    recording = state.tape.recording
    if type(check.evidence) is Traced:  # as in JAX, there is no way to raise
        return
    if check.evidence.data is None:
        recording.guards.append(check)
    elif meshes.is_held_here(check.evidence.data) and (error := check.diagnose(check.evidence.numpy())):
        raise error  # a flush came between the op and its guard


@op(saves="nothing")
def _guarded(x: Array, evidence: Array) -> Array:
    return x


@dataclasses.dataclass(eq=False)
class _Deferred:
    """A check's `diagnose`, which also names the line of the call."""

    diagnose: Diagnose
    where: str
    at_once: bool

    def __call__(self, evidence: np.ndarray) -> Exception | None:
        error = self.diagnose(evidence)
        return error and type(error)(f"{error}\n  The op was called at {self.where}.")


def _is_due(at_once: bool) -> bool:
    """Whether to compute a check now. A capture is given up only for a handler that lies within it."""
    capture = current.top.capture
    if capture is None:
        return at_once or would_be_caught()
    return not capture.root.speculative and would_be_caught(capture.root.entered_from)


def raise_if_due(diagnoses: Sequence[Diagnose]) -> None:
    """After a captured call has been recorded with these checks: run them now, if eager code would have."""
    if diagnoses and _is_due(any(getattr(each, "at_once", False) for each in diagnoses)):
        state.tape.check()


def guard(x: Tensor, evidence: Tensor, diagnose: Diagnose, least: ArrayLike, at_once: bool = False) -> Tensor:
    """`x`, valid only if `diagnose`, given the value of the small tensor `evidence`, returns no error.

    If it does so at a later flush, everything computed from the result is void and writes made from it are undone.
    The evidence is int64, and passes exactly if no element is below `least`, so a device can tell that too.
    """
    value = evidence._value
    if value.data is not None or (isinstance(value.producer, Tape) and _is_due(at_once)):
        if error := diagnose(value.numpy()):
            raise error
        return x
    located = _Deferred(diagnose, user_line(), at_once)
    with state.tape.lock:
        result = _guarded(x, evidence)
        add_guard(Guard([result._value.slot], value, located, least))
    return result


@op(host=True)
def _all_true(condition: Array) -> Array:
    return condition.all().astype(dtypes.INT64)


def require(x: Tensor, condition: Tensor, error: Exception) -> Tensor:
    """`x`, valid only if the boolean tensor `condition` is true throughout. A Program does not check."""
    if current.top.stager is not None:
        return x
    return guard(x, _all_true(condition), lambda holds: None if holds else error, 1)


def require_now(x: Tensor, condition: Tensor, error: Exception) -> Tensor:
    """`require` for what good programs meet, such as a singular matrix, rather than for a bug: it never waits."""
    return guard(x, _all_true(condition), lambda holds: None if holds else error, 1, at_once=True)


@op
def _extremes(index: Array, ignore: int | None) -> Array:
    """The smallest index, and the complement of the largest: for both, lower is worse."""
    index = index.astype(dtypes.INT64)
    counted = None if ignore is None else index != ignore
    limits = np.iinfo(dtypes.INT64)
    return jnp.stack([index.min(initial=limits.max, where=counted), ~index.max(initial=limits.min, where=counted)])


def in_bounds(
    index: Tensor, low: int, high: int, what: str, error: type[Exception] = IndexError, ignore: int | None = None
) -> Tensor:
    """`index`, an integer tensor whose elements must all be `ignore` or lie in `[low, high)`."""
    value = index._value
    if value.dtype not in dtypes.INTEGERS:
        raise DtypeError(f"(InvalidArgument) {what} must be an integer Tensor, got {value.dtype.name}.")

    def diagnose(extremes: np.ndarray | tuple[int, int]) -> Exception | None:
        smallest, largest = extremes[0], ~extremes[1]
        if low <= smallest and largest < high:
            return None
        tag = "OutOfRange" if error is IndexError else "InvalidArgument"
        return error(f"({tag}) {what} must be in [{low}, {high}), got {smallest if smallest < low else largest}.")

    # Reading the indices of a dist tensor is cheaper than a guard, which stops a step from reusing memory.
    is_spread = meshes.in_use and meshes.mesh_of(value.data) is not None and value.data.is_fully_addressable
    array = value.numpy() if is_spread else value.on_host()
    if array is None:
        return guard(index, _extremes(index, ignore), diagnose, (low, -high))
    if ignore is not None:
        array = array[array != ignore]
    if not array.size:
        return index
    few = array.ravel().tolist() if array.size <= _FEW else (int(array.min()), int(array.max()))
    if found := diagnose((min(few), ~max(few))):
        raise found
    return index


def axis_index(axis: int, ndim: int, name: str) -> int:
    """`axis` counted from the front. A 0-D tensor accepts 0 and -1, as in Paddle."""
    rank = ndim or 1
    if not -rank <= axis < rank:
        raise AxisError(f"(InvalidArgument) {name}: axis must be in [{-rank}, {rank}), got {axis}.")
    return axis % rank


def same_dtype(name: str, *arrays: Array) -> None:
    """For ops that never promote. None stands for an absent input."""
    if len(arrays) == 2 and arrays[0] is not None and arrays[1] is not None and arrays[0].dtype is arrays[1].dtype:
        return
    kinds = {each.dtype for each in arrays if each is not None}
    if len(kinds) > 1:
        shown = " and ".join(sorted(kind.name for kind in kinds))
        raise DtypeError(f"(InvalidArgument) {name}: the inputs must have one dtype, got {shown}; use astype().")


def floating_only(name: str, x: Array) -> None:
    if x.dtype not in dtypes.FLOATS:
        raise RuntimeError(f"(NotFound) {name} needs a floating-point input, got {x.dtype.name}; use astype().")
