"""Rows sent along edges, and reduced where they arrive. A row that receives nothing is 0."""

import operator
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from .._core import dtypes
from .._core.access import array_of, shape_of
from .._core.dispatch import checks
from .._core.dispatch.op import Array, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ..ops._arguments import one_int
from ..ops._numerics import widened

_MESSAGES = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}
_REDUCTIONS = ("sum", "mean", "max", "min")
# Paddle adds this to a divisor, so that 0 / 0 is 0.
_DIVISOR_OFFSET = 1e-12


@jax.custom_jvp
def _chosen(extremes: Array, rows: Array, targets: Array) -> Array:
    """`extremes`, with Paddle's derivative: each row that ties for one gets its whole gradient."""
    return extremes


@_chosen.defjvp
def _chosen_tangent(primals: tuple[Array, ...], tangents: tuple[Array, ...]) -> tuple[Array, Array]:
    extremes, rows, targets = primals
    winners = jnp.where(rows == extremes[targets], tangents[1], 0)
    return _chosen(*primals), jax.ops.segment_sum(winners, targets, len(extremes))


def _reduced(rows: Array, targets: Array, size: int, how: str) -> Array:
    if targets.size != rows.shape[0]:
        raise ValueError(
            f"(InvalidArgument) Expected one index for each of {rows.shape[0]} rows, got {targets.size}."
        )
    targets = targets.ravel()
    if how == "sum":
        return jax.ops.segment_sum(widened(rows), targets, size).astype(rows.dtype)
    counts = jax.ops.segment_sum(jnp.ones(targets.shape, dtypes.INT32), targets, size)
    counts = counts.reshape(size, *[1] * (rows.ndim - 1))
    if how == "mean":
        totals = jax.ops.segment_sum(widened(rows), targets, size)
        return lax.div(totals, jnp.maximum(counts, 1).astype(totals.dtype)).astype(rows.dtype)
    reduce = jax.ops.segment_max if how == "max" else jax.ops.segment_min
    extremes = jnp.where(counts > 0, reduce(lax.stop_gradient(rows), targets, size), 0)
    return _chosen(extremes, rows, targets) if rows.dtype in dtypes.FLOATS and rows.size else extremes


def _combined(left: Array, right: Array, how: str) -> Array:
    """Features broadcast from their last axes. As in Paddle, a single number counts as a row of one."""
    checks.same_dtype("message passing", left, right)
    if left.shape[0] != right.shape[0]:
        raise ValueError(
            f"(InvalidArgument) Expected a row for each of {left.shape[0]} edges, got {right.shape[0]}."
        )
    rank = max(left.ndim, right.ndim, 2)
    left, right = (jnp.expand_dims(each, tuple(range(1, 1 + rank - each.ndim))) for each in (left, right))
    jnp.broadcast_shapes(left.shape, right.shape)
    if how == "div" and left.dtype not in dtypes.INEXACT:
        raise ValueError("(InvalidArgument) message_op='div' needs floating-point features; use astype().")
    return _MESSAGES[how](left, right + _DIVISOR_OFFSET if how == "div" else right)


@op
def _segments(data: Array, ids: Array, size: int, how: str) -> Array:
    return _reduced(data, ids, size, how)


@op
def _send_and_reduce(
    x: Array, edges: Array | None, sources: Array, targets: Array, size: int, message: str, how: str
) -> Array:
    rows = x[sources.ravel()]
    return _reduced(rows if edges is None else _combined(rows, edges, message), targets, size, how)


@op
def _send_both(x: Array, y: Array, sources: Array, targets: Array, message: str) -> Array:
    return _combined(x[sources.ravel()], y[targets.ravel()], message)


def _choice(name: str, given: str, options: Any) -> str:
    if given not in options:
        raise ValueError(f"`{name}` must be one of {list(options)}, got {given!r}.")
    return given


def _row_count(x: Tensor) -> int:
    if not x.ndim:
        raise ValueError("(InvalidArgument) Features need an axis of rows, got a 0-D Tensor.")
    return shape_of(x)[0]


def _positions(name: str, index: Tensor, size: int) -> Tensor:
    if not isinstance(index, Tensor):
        raise ValueError(f"(InvalidArgument) `{name}` must be a Tensor, got {type(index).__name__}.")
    if index.ndim != 1 and index.shape[1:] != [1]:
        raise ValueError(f"(InvalidArgument) `{name}` must be a vector or a column, got {list(index.shape)}.")
    return checks.in_bounds(index, 0, size, f"`{name}`", ValueError)


def _send(
    x: Tensor, edges: Tensor | None, src: Tensor, dst: Tensor, message: str, how: str, out_size: Any
) -> Tensor:
    size = 0 if out_size is None else one_int(out_size)
    size = size if size > 0 else _row_count(x)
    src, dst = _positions("src_index", src, _row_count(x)), _positions("dst_index", dst, size)
    message, how = _choice("message_op", message, _MESSAGES), _choice("reduce_op", how, _REDUCTIONS)
    return _send_and_reduce(x, edges, src, dst, size, message, how)


@api
def send_u_recv(
    x: Tensor, src_index: Tensor, dst_index: Tensor, reduce_op: str = "sum", out_size: Any = None,
    name: str | None = None,
) -> Tensor:  # fmt: skip
    """Reduce the rows `x[src_index]` into the rows `dst_index` of a result of `out_size`, or as long as `x`."""
    return _send(x, None, src_index, dst_index, "add", reduce_op, out_size)


@api
def send_ue_recv(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = "add", reduce_op: str = "sum",
    out_size: Any = None, name: str | None = None,
) -> Tensor:  # fmt: skip
    """`send_u_recv` of `x[src_index]` combined with `y`, which has a row for each edge."""
    return _send(x, y, src_index, dst_index, message_op, reduce_op, out_size)


@api
def send_uv(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = "add", name: str | None = None
) -> Tensor:
    """A row for each edge: `x[src_index]` combined with `y[dst_index]`."""
    src, dst = _positions("src_index", src_index, _row_count(x)), _positions("dst_index", dst_index, _row_count(y))
    return _send_both(x, y, src, dst, _choice("message_op", message_op, _MESSAGES))


def _by_segment(data: Tensor, segment_ids: Tensor, how: str) -> Tensor:
    """The last id gives the length of the result, so the ids are read."""
    _row_count(data)
    ids = array_of(segment_ids).ravel()
    if (ids[1:] < ids[:-1]).any():
        raise ValueError("(InvalidArgument) `segment_ids` must be sorted; send_u_recv takes any order.")
    size = int(ids[-1]) + 1 if ids.size else 0
    return _segments(data, _positions("segment_ids", segment_ids, size), size, how)


@api
def segment_sum(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is the sum of the rows of `data` whose id is `i`. The ids are sorted."""
    return _by_segment(data, segment_ids, "sum")


@api
def segment_mean(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The mean of each segment of rows; for integers, rounded towards 0."""
    return _by_segment(data, segment_ids, "mean")


@api
def segment_min(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The minimum of each segment of rows."""
    return _by_segment(data, segment_ids, "min")


@api
def segment_max(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The maximum of each segment of rows."""
    return _by_segment(data, segment_ids, "max")
