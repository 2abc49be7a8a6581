"""Small helpers for op bodies that run both on NumPy arrays and under a trace."""

import math
from typing import Any

import jax
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, convert_dtype, is_traced, namespace
from .._core.dispatch.registry import IN_PLACE, add_method

# The body of `astype`, with Paddle's results for NaN and overflow.
converted = convert_dtype.__wrapped__


def is_number(operand: Any) -> bool:
    """Whether an `Array | Scalar` operand was given as a Python number."""
    return jax.typeof(operand).weak_type if isinstance(operand, jax.Array) else not hasattr(operand, "dtype")


def operand_dtype(operand: Any) -> np.dtype:
    return operand.dtype if hasattr(operand, "dtype") else np.dtype(type(operand))


def like(operand: Any, x: Array) -> Array:
    """A number or array in the dtype of `x`."""
    return converted(namespace(operand, x).asarray(operand), x.dtype)


def constant(x: Array) -> Array:
    """`x`, passing no gradient back."""
    return lax.stop_gradient(x) if is_traced(x) else x


def widened(x: Array) -> Array:
    """`x`, in float32 if it is a narrower float."""
    return x.astype(dtypes.FLOAT32) if x.dtype.itemsize < 4 and x.dtype in dtypes.FLOATS else x


def reduced_axes(name: str, x: Array, axis: tuple[int, ...] | None) -> tuple[int, ...]:
    """The axes that a reduction removes, counted from the front. None and `()` mean all of them."""
    if not axis:
        return tuple(range(x.ndim))
    if len(axis) == 1 and x.ndim:
        return (checks.axis_index(axis[0], x.ndim, name),)
    axes = tuple([checks.axis_index(each, x.ndim, name) for each in axis])
    if len(set(axes)) < len(axes):
        raise ValueError(f"(InvalidArgument) {name}: the axes {list(axis)} name one axis twice.")
    return axes if x.ndim else ()


def single_axis(name: str, x: Array, axis: tuple[int, ...]) -> int:
    """The one axis in an `Ints` argument, counted from the front."""
    if len(axis) != 1:
        raise TypeError(f"(InvalidType) {name} takes one axis, got {list(axis)}.")
    return checks.axis_index(axis[0], x.ndim, name)


def reduced_count(x: Array, axes: tuple[int, ...]) -> int:
    return math.prod([x.shape[each] for each in axes])


def axis_last(name: str, x: Array, axis: int) -> Array:
    """`x` with `axis` moved to the end. A 0-D array becomes one row of one element."""
    axis = checks.axis_index(axis, x.ndim, name)
    if axis == x.ndim - 1:
        return x
    return namespace(x).moveaxis(x, axis, -1) if x.ndim else x.reshape(1)


def axis_restored(rows: Array, x: Array, axis: int) -> Array:
    """The inverse of `axis_last`, for `rows` computed from `x`."""
    if not x.ndim:
        return rows.reshape(())
    return rows if axis in (-1, x.ndim - 1) else namespace(rows).moveaxis(rows, -1, axis)


def real_only(name: str, x: Array) -> None:
    if x.dtype in dtypes.COMPLEXES:
        raise RuntimeError(f"(NotFound) {name} cannot order complex numbers; take abs() or real() first.")


def index_dtype(name: str, dtype: np.dtype) -> np.dtype:
    if dtype not in (dtypes.INT32, dtypes.INT64):
        raise ValueError(f"(InvalidArgument) {name}: dtype must be int32 or int64, got {dtype}.")
    return dtype


def alias(name: str, function: Any, inplace: bool = False) -> Any:
    """Register a second name for a Tensor method and, if `inplace`, for its in-place form."""
    add_method(name, function)
    if inplace:
        IN_PLACE[name + "_"] = IN_PLACE[function.__name__ + "_"]
        add_method(name + "_", IN_PLACE[name + "_"])
    return function
