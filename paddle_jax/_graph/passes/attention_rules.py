"""Attention as two products around a softmax, which is the form that runtimes know and fuse."""

from __future__ import annotations

import math
from typing import Any

from ..._core.dtypes import BOOL, FLOAT32, FLOATS
from ..._core.ir import dim
from .builder import Builder, Term
from .math_rules import matmul
from .rules import need, op_rule


def _attend(g: Builder, query: Term, key: Term, value: Term, bias: Term | None, scale: Any) -> tuple[Term, Term]:
    """From `[batch, heads, length, size]`: the result as `[batch, length, heads, size]`, and the weights."""
    need(query.dtype in FLOATS and query.dtype.itemsize >= 4)  # halves have their softmax in float32
    size = query.shape[3]
    if scale is None:
        scale = size**-0.5 if type(size) is int else g.op("rsqrt", g.term(size, query.dtype))
    scores = matmul(g, query * scale, key, transpose_y=True)
    weights = g.op("softmax", scores if bias is None else scores + bias.astype(scores.dtype), axis=-1)
    return matmul(g, weights, value).transpose([0, 2, 1, 3]), weights


@op_rule("_fused")
def _scaled_dot_product(
    g: Builder, query: Term, key: Term, value: Term, mask: Any, seed: Any, probability: Any, diagonal: Any,
    scale: Any, with_weights: bool,
) -> Any:  # fmt: skip
    need(seed is None and not with_weights and (mask is None or mask.dtype == BOOL or mask.dtype in FLOATS))
    added = range(4 - query.ndim)
    query, key, value = (each.unsqueeze(*added).transpose([0, 2, 1, 3]) for each in (query, key, value))
    if not dim.same(key.shape[1], query.shape[1]):
        heads = g.arange(query.shape[1]) // (query.shape[1] // key.shape[1])
        key, value = (g.take(each, heads, 1) for each in (key, value))
    zero = g.term(0, FLOAT32)
    mask = g.where(mask, zero, -math.inf) if mask is not None and mask.dtype == BOOL else mask
    if diagonal is not None:
        seen = g.arange(key.shape[2]) <= g.arange(query.shape[2], 0, 2) + diagonal
        mask = g.where(seen, zero if mask is None else mask, -math.inf)
    return _attend(g, query, key, value, mask, scale)[0].squeeze(*added)
