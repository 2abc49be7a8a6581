"""Rules for functions that make their results in NumPy, from sizes that may be free."""

from __future__ import annotations

from typing import Any

from ..._core.dtypes import FLOAT32, FLOAT64, as_numpy, default_float
from ..._core.ir import dim
from .builder import Builder, Term
from .rules import call_rule, ints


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
