"""Rules for normalisation, attention and recurrent layers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from ._graph import Graph, Term, Unsupported, fixed, fixed_ints
from ._shapes import repeat_interleave
from ._table import rule
from ._windows import channels_first

# For each kind of cell: ONNX's node, where its gates are among Paddle's, and its attributes.
_CELLS: dict[str, tuple[str, list[int], dict[str, Any]]] = {
    "lstm": ("LSTM", [0, 3, 1, 2], {}),
    "gru": ("GRU", [1, 0, 2], {"linear_before_reset": 1}),
    "tanh": ("RNN", [0], {"activations": ["Tanh"]}),
    "relu": ("RNN", [0], {"activations": ["Relu"]}),
}


def _affine(g: Graph, x: Term, sizes: Sequence[Any], weight: Term | None, bias: Term | None) -> list[Term]:
    pairs = ((weight, 1), (bias, 0))
    return [
        g.constant(n, x.dtype).expand(sizes) if p is None else p.astype(x.dtype).reshape(sizes) for p, n in pairs
    ]


@rule("F.batch_norm")
def _batch_norm(
    g: Graph, x: Term, mean: Term, variance: Term, /, weight: Any, bias: Any, training: bool, momentum: float,
    epsilon: float, data_format: str, use_global_stats: bool | None,
) -> Term:  # fmt: skip
    if training if use_global_stats is None else not use_global_stats:
        raise Unsupported("in training mode")
    inputs = [*_affine(g, x, mean.shape, weight, bias), mean.astype(x.dtype), variance.astype(x.dtype)]
    return channels_first(
        x, data_format, lambda x: g.BatchNormalization(x, *inputs, epsilon=float(fixed(epsilon)))
    )


@rule("F.layer_norm")
def layer_norm(g: Graph, x: Term, normalized_shape: Any, /, weight: Any, bias: Any, epsilon: float) -> Any:
    count = len(g.ints(normalized_shape))
    inputs = _affine(g, x, x.sizes()[-count:], weight, bias)
    return g.LayerNormalization(x, *inputs, axis=-count, epsilon=float(fixed(epsilon)))


@rule("F.rms_norm")
def _rms_norm(g: Graph, x: Term, normalized_shape: Any, /, weight: Term | None, eps: float) -> Any:
    sizes, wide = fixed_ints(normalized_shape), x.astype(np.promote_types(x.dtype, dtypes.FLOAT32))
    inverse = g.Reciprocal(g.Sqrt((wide * wide).reduce("Mean", range(-len(sizes), 0), True) + eps))
    y = wide * inverse if weight is None else wide * inverse * weight.astype(wide.dtype).reshape(sizes)
    return y.astype(x.dtype), inverse.reshape([-1])


@rule("F.group_norm")
def _group_norm(
    g: Graph, x: Term, groups: int, /, epsilon: float, weight: Any, bias: Any, data_format: str
) -> Term:
    def compute(x: Term) -> Any:
        plain = _affine(g, x, [groups], None, None)
        y = g.InstanceNormalization(x.reshape([0, groups, -1]), *plain, epsilon=float(epsilon)).reshape(x.sizes())
        factor, shift = _affine(g, x, [x.size(1)] + [1] * (x.ndim - 2), weight, bias)
        return y * factor + shift

    return channels_first(x, data_format, compute)


@rule("F.instance_norm")
def _instance_norm(
    g: Graph, x: Term, mean: Any, variance: Any, /, weight: Any, bias: Any, use_input_stats: bool, momentum: float,
    eps: float, data_format: str,
) -> Term:  # fmt: skip
    if not use_input_stats:
        return _batch_norm(g, x, mean, variance, weight, bias, False, momentum, eps, data_format, True)

    def compute(x: Term) -> Any:
        return g.InstanceNormalization(x, *_affine(g, x, [x.size(1)], weight, bias), epsilon=float(eps))

    return channels_first(x, data_format, compute)


@rule("layers.split_heads")
def _split_heads(g: Graph, x: Term, heads: int, /) -> Term:
    return x if x.ndim == 4 else x.reshape([*x.sizes()[:2], heads, x.size(2) // heads]).transpose([0, 2, 1, 3])


@rule("layers.cache_heads")
def _cache_heads(g: Graph, key: Term, value: Term, past_key: Any, past_value: Any, heads: int, /) -> list[Term]:
    new = [_split_heads(g, each, heads) for each in (key, value)]
    return new if past_key is None else [g.Concat(*pair, axis=2) for pair in zip((past_key, past_value), new)]


@rule("layers.additive_mask")
def _additive_mask(g: Graph, mask: Term, dtype: Any, /) -> Term:
    return (mask if mask.dtype in dtypes.FLOATS else (mask.astype(dtypes.FLOAT32) - 1) * 1e9).astype(dtype)


def _attend(g: Graph, query: Term, key: Term, value: Term, bias: Any, scale: Any = None) -> tuple[Term, Term]:
    factor = g.Pow(g.term(query.size(3), query.dtype), -0.5) if scale is None else scale
    scores = (query * factor) @ key.moveaxis(2, 3)
    weights = g.Softmax(scores if bias is None else scores + bias.astype(scores.dtype), axis=-1)
    return (weights @ value).transpose([0, 2, 1, 3]), weights


@rule("layers.multi_head")
def _multi_head(
    g: Graph,
    query: Term,
    key: Term,
    value: Term,
    heads: int,
    mask: Any,
    /,
    with_weights: bool,
    seed: Any,
    probability: Any,
) -> Any:
    if probability is not None:
        raise Unsupported("in training mode")
    query, key, value = (_split_heads(g, each, heads) for each in (query, key, value))
    result, weights = _attend(g, query, key, value, None if mask is None else _additive_mask(g, mask, query.dtype))
    merged = result.reshape([0, 0, value.size(3) * heads])
    return (merged, weights) if with_weights else merged


@rule("F.scaled_dot_product_attention")
def _scaled_dot_product_attention(
    g: Graph, query: Term, key: Term, value: Term, mask: Any, /, dropout_p: float, is_causal: bool, training: bool,
    scale: float | None, enable_gqa: bool,
) -> Term:  # fmt: skip
    if training and dropout_p:
        raise Unsupported("in training mode")
    added = range(4 - query.ndim)
    query, key, value = (each.unsqueeze(*added).transpose([0, 2, 1, 3]) for each in (query, key, value))
    if key.shape[1] != query.shape[1] or key.shape[1] < 0:
        copies = g.term(query.size(1), dtypes.INT64) / key.size(1)
        key, value = (repeat_interleave(g, each, copies, 1) for each in (key, value))
    zero = g.constant(0, query.dtype)
    if mask is not None and mask.dtype == dtypes.BOOL:
        mask = g.where(mask, zero, -math.inf)
    if is_causal:
        seen = g.count(key.size(2)) <= g.count(query.size(2)).unsqueeze(1)
        mask = g.where(seen, zero if mask is None else mask, -math.inf)
    return _attend(g, query, key, value, mask, scale)[0].squeeze(*added)


def _gates_in_order(g: Graph, weight: Term, order: list[int]) -> Term:
    rows = np.arange(weight.shape[0]).reshape(len(order), -1)[order].reshape(1, -1)
    return g.Gather(weight, rows) if weight.data is None else g.constant(weight.data[rows])  # type: ignore[no-any-return]


@rule("layers.cell_scan")
def cell_scan(
    g: Graph,
    x: Term,
    state: Any,
    weights: Sequence[Term],
    lengths: Any,
    kind: str,
    reverse: bool,
    time_major: bool,
    /,
) -> list[Term]:
    if len(weights) > 4:
        raise Unsupported("with a projection (proj_size)")
    node, order, options = _CELLS[kind]
    ih, hh, *biases = (_gates_in_order(g, each, order) for each in weights)
    x, hidden = x if time_major else x.transpose([1, 0, 2]), hh.shape[2]
    first = [each.expand([1, x.size(1), hidden]) for each in state or []]
    inputs = [
        x,
        ih,
        hh,
        g.Concat(*biases, axis=1),
        None if lengths is None else lengths.astype(dtypes.INT32),
        *first,
    ]
    options = {"hidden_size": hidden, "direction": "reverse" if reverse else "forward", **options}
    outputs, *last = g.node(node, *inputs, outputs=3 if kind == "lstm" else 2, **options)
    if lengths is not None and first:  # ONNX Runtime gives an empty sequence zeros
        last = [g.where((lengths > 0).unsqueeze(1), *pair) for pair in zip(last, first)]
    outputs = outputs.squeeze(1)
    return [outputs if time_major else outputs.transpose([1, 0, 2]), *(each.squeeze(0) for each in last)]


@rule("layers.checked_lengths")
def _checked_lengths(g: Graph, lengths: Term, steps: Any, /) -> Term:
    return lengths


@rule("layers.cell_step")
def _cell_step(g: Graph, x: Term, state: Any, weights: Sequence[Term], kind: str, /) -> list[Term]:
    return cell_scan(g, x.unsqueeze(0), state, weights, None, kind, False, True)[1:]
