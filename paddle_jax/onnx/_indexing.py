"""Rules for slicing, gathering and scattering."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, Size, Term, Unsupported, fixed
from ._shapes import LAST
from ._table import rule

rule("gather")(lambda g, x, index, axis: g.Gather(x, index, axis=fixed(axis)))
rule("gather_nd")(lambda g, x, index: g.GatherND(x, index.astype(dtypes.INT64)))
rule("take_along_axis")(lambda g, x, index, axis: g.GatherElements(x, index, axis=axis))
rule("nonzero")(lambda g, x: g.NonZero(x.astype(dtypes.BOOL)).transpose([1, 0]))
rule("masked_select")(lambda g, x, mask: g.Compress(x.reshape([-1]), mask.reshape([-1]), shape=[-1]))
rule("one_hot")(lambda g, x, count: g.Equal(x.astype(dtypes.INT64).unsqueeze(-1), g.count(count)))


@rule("slice strided_slice")
def _slice(g: Graph, x: Term, *bounds: list[Size], axes: list[int], decrease_axis: Sequence[int] = ()) -> Term:
    for axis, start, *rest in sorted(zip(axes, *bounds), key=lambda each: -each[0]):  # type: ignore[operator]
        if axis not in decrease_axis:
            x = x.cut(axis, start, *rest)  # type: ignore[arg-type]
        elif x.items is not None and isinstance(start, int):
            x = g.term(x.items[start], x.dtype)
        else:
            x = g.Gather(x, g.term(start, dtypes.INT64), axis=axis)
    return x


@rule("diagonal")
def _diagonal(g: Graph, x: Term, offset: int, axis1: int, axis2: int) -> Any:
    axes = x.axis(axis1), x.axis(axis2)
    x = x.transpose([*(each for each in range(x.ndim) if each not in axes), *axes])
    x = x.cut(-2, max(-offset, 0), LAST).cut(-1, max(offset, 0), LAST)
    places = g.count(g.Min(*(g.term(x.size(each), dtypes.INT64) for each in (-2, -1)))) * (x.size(-1) + 1)
    return g.Gather(x.reshape([*[0] * (x.ndim - 2), -1]), places, axis=-1)


@rule("set_value_with_tensor")
def _set_block(
    g: Graph,
    x: Term,
    block: Term,
    starts: Any,
    ends: Any,
    steps: Any,
    axes: Any,
    decrease_axes: Any,
    none_axes: Any,
) -> Any:
    """`block` has the whole shape of what it replaces."""
    if not axes:
        return block
    if decrease_axes or none_axes or set(steps) != {1}:
        raise Unsupported("with a step")
    axis, rest = axes[0], (starts[1:], ends[1:], steps, axes[1:], (), ())
    head, middle = x.cut(axis, 0, starts[0]), _set_block(g, x.cut(axis, starts[0], ends[0]), block, *rest)
    parts = head, middle, x.cut(axis, head.size(axis) + middle.size(axis), LAST)
    return g.Concat(*(each for each in parts if each.shape[axis]), axis=axis, shape=x.shape)


@rule("put_along_axis")
def _put_along_axis(g: Graph, x: Term, index: Term, values: Term, axis: int, reduce: str) -> Any:
    if reduce not in ("assign", "add", "mul"):
        raise Unsupported(f"with reduce={reduce!r}")
    return g.ScatterElements(x, index, values, axis=axis, reduction=reduce.replace("assign", "none"))


@rule("scatter")
def _scatter(g: Graph, x: Term, index: Term, updates: Term, reduce: str = "assign") -> Any:
    """ONNX Runtime's ScatterND lets threads race where an index is repeated."""
    spread = index.unsqueeze(*range(1, x.ndim)).expand(updates.sizes()) if x.ndim > 1 else index
    return _put_along_axis(g, x, spread, updates, 0, reduce)


@rule("scatter_nd_add")
def _scatter_nd_add(g: Graph, x: Term, index: Term, updates: Term) -> Any:
    if index.shape[1:] == (1,):
        return _scatter(g, x, index.squeeze(1), updates, "add")
    return g.ScatterND(x, index.astype(dtypes.INT64), updates, reduction="add")


@rule("embedding")
def _embedding(g: Graph, x: Term, weight: Term, padding_idx: int) -> Any:
    rows = g.Gather(weight, x)
    return rows if padding_idx == -1 else g.where(g.Equal(x, padding_idx).unsqueeze(-1), 0, rows)


@rule("unique")
def _unique(g: Graph, x: Term, axis: list[int], **_: bool) -> Any:
    values, *others = g.Unique(x, outputs=4, shape=[-1], **({"axis": axis[0]} if axis else {}))
    values.shape = tuple(-1 if at in (axis or [0]) else size for at, size in enumerate(x.shape))
    return values, *others


@rule("bincount")
def _bincount(g: Graph, x: Term, weights: Term | None, least: Size) -> Any:
    weights = g.constant(np.int64(1)).expand(x.sizes()) if weights is None else weights
    count = g.Concat(x + 1, [least], axis=0).reduce("Max", [0])
    return _scatter(g, g.constant(0, weights.dtype).expand([count]), x, weights, "add")
