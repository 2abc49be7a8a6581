"""Rules for functions that make their results in NumPy, from sizes that may be free."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.dtypes import FLOAT32, FLOAT64, as_numpy, default_float
from ..._core.ir import dim
from ..._nests import leaves, mapped
from .builder import Builder, Term, is_fixed
from .rules import call_rule, ints, need


@call_rule("to_tensor as_tensor")
def _to_tensor(g: Builder, data: Any, /, dtype: Any) -> Term:
    """Of lists that hold sizes or tensors."""
    need(isinstance(data, list | tuple))
    terms = mapped(g.term, data)
    widest = np.result_type(*(each.dtype for each in leaves(terms)))
    has_floats = any(isinstance(each, Term) and each.ndim and each.dtype == widest for each in leaves(data))
    kind = as_numpy(dtype or (default_float() if widest.kind == "f" and not has_floats else widest))

    def stacked(part: Any) -> Term:
        return part.astype(kind) if isinstance(part, Term) else g.stack(list(map(stacked, part)), 0)

    return stacked(terms)


@call_rule("scatter_nd")
def _scatter_nd(g: Builder, index: Term, updates: Term, shape: Any) -> Term:
    return g.op("scatter_nd_add", g.full(ints(g, shape), 0, updates.dtype), index, updates)


@call_rule("F.affine_grid")
def _affine_grid(g: Builder, theta: Term, out_shape: Any, align_corners: bool) -> Term:
    sizes = ints(g, out_shape)[2:]
    need(not is_fixed(sizes))
    spatial = range(1, len(sizes) + 1)
    grid = theta.item(2, len(sizes)).unsqueeze(*spatial)
    for axis, size in enumerate(sizes, 1):
        steps = g.arange(size, axis, len(sizes) + 2).astype(theta.dtype) * 2
        points = (steps / dim.maximum(size - 1, 1) if align_corners else (steps + 1) / size) - 1
        grid = grid + theta.item(2, len(sizes) - axis).unsqueeze(*spatial) * points
    return grid


@call_rule("eye")
def _eye(g: Builder, num_rows: Any, num_columns: Any, dtype: Any) -> Term:
    rows, columns = ints(g, [num_rows, num_rows if num_columns is None else num_columns])
    return g.binary("equal", g.arange(rows, 0, 2), g.arange(columns)).astype(as_numpy(dtype or default_float()))


@call_rule("linspace")
def _linspace(g: Builder, start: Any, stop: Any, num: Any, dtype: Any) -> Term:
    """Each half counts from its own end, so that both ends are exact."""
    (count,), kind = ints(g, num), as_numpy(dtype or default_float())
    wide = kind if kind == FLOAT32 else FLOAT64
    first, last = (g.term(each, kind).astype(wide).reshape([]) for each in (start, stop))
    steps, step = g.arange(count).astype(wide), (last - first) / dim.maximum(count - 1, 1)
    is_early = steps < dim.maximum(count // 2, 1)
    return g.where(is_early, first + step * steps, last - step * (-steps + (count - 1))).astype(kind)


@call_rule("paddle.full_batch_size_like")
def _full_batch_size_like(
    g: Builder, x: Term, shape: list[Any], value: float, dtype: str, input_dim_idx: int, output_dim_idx: int
) -> Term:
    sizes = list(shape)
    sizes[output_dim_idx] = x.shape[input_dim_idx]
    return g.full(sizes, value, as_numpy(dtype))
