"""Rules for normalisation and recurrent layers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._graph import Graph, Term, Unsupported
from ._table import rule
from ._windows import channels_first

# For each kind of cell: ONNX's node, where its gates are among Paddle's, and its attributes.
_CELLS: dict[str, tuple[str, list[int], dict[str, Any]]] = {
    "LSTM": ("LSTM", [0, 3, 1, 2], {}),
    "GRU": ("GRU", [1, 0, 2], {"linear_before_reset": 1}),
    "RNN_TANH": ("RNN", [0], {"activations": ["Tanh"]}),
    "RNN_RELU": ("RNN", [0], {"activations": ["Relu"]}),
}


def _affine(g: Graph, x: Term, sizes: Sequence[Any], weight: Term | None, bias: Term | None) -> list[Term]:
    pairs = ((weight, 1), (bias, 0))
    return [
        g.constant(n, x.dtype).expand(sizes) if p is None else p.astype(x.dtype).reshape(sizes) for p, n in pairs
    ]


@rule("batch_norm_")
def _batch_norm(
    g: Graph, x: Term, mean: Term, variance: Term, weight: Any, bias: Any, is_test: bool, epsilon: float,
    data_format: str, use_global_stats: bool, trainable_statistics: bool,
) -> Term:  # fmt: skip
    if not use_global_stats and (trainable_statistics or not is_test):
        raise Unsupported("in training mode")
    inputs = [*_affine(g, x, mean.sizes(), weight, bias), mean.astype(x.dtype), variance.astype(x.dtype)]
    return channels_first(x, data_format, lambda x: g.BatchNormalization(x, *inputs, epsilon=float(epsilon)))


@rule("layer_norm")
def _layer_norm(g: Graph, x: Term, weight: Any, bias: Any, epsilon: float, begin_norm_axis: int) -> Any:
    inputs = _affine(g, x, x.sizes()[begin_norm_axis:], weight, bias)
    return g.LayerNormalization(x, *inputs, axis=begin_norm_axis - x.ndim, epsilon=float(epsilon))


@rule("group_norm")
def _group_norm(g: Graph, x: Term, weight: Any, bias: Any, epsilon: float, groups: int, data_format: str) -> Term:
    def compute(x: Term) -> Any:
        plain = _affine(g, x, [groups], None, None)
        y = g.InstanceNormalization(x.reshape([0, groups, -1]), *plain, epsilon=float(epsilon)).reshape(x.sizes())
        factor, shift = _affine(g, x, [x.size(1)] + [1] * (x.ndim - 2), weight, bias)
        return y * factor + shift

    return channels_first(x, data_format, compute)


@rule("instance_norm")
def _instance_norm(g: Graph, x: Term, weight: Any, bias: Any, epsilon: float) -> Any:
    return g.InstanceNormalization(x, *_affine(g, x, [x.size(1)], weight, bias), epsilon=float(epsilon))


def _gates_in_order(g: Graph, weight: Term, order: list[int]) -> Term:
    rows = np.arange(weight.shape[0]).reshape(len(order), -1)[order].reshape(1, -1)
    return g.Gather(weight, rows) if weight.data is None else g.constant(weight.data[rows])  # type: ignore[no-any-return]


@rule("rnn")
def _rnn(
    g: Graph, x: Term, starts: list[Term], weights: list[Term], lengths: Any, state: Any, mode: str, is_test: bool
) -> list[Any]:
    """One layer in one direction."""
    node, order, options = _CELLS[mode]
    ih, hh, *biases = (_gates_in_order(g, each, order) for each in weights)
    are_zeros = all(s.narrow is not None and s.narrow.data is not None and not s.narrow.data.any() for s in starts)
    inputs = [x, ih, hh, g.Concat(*biases, axis=1), lengths, *([] if are_zeros else starts)]
    outputs, *ends = g.node(node, *inputs, outputs=1 + len(starts), hidden_size=hh.shape[2], **options)
    if lengths is not None and not are_zeros:  # ONNX Runtime gives an empty sequence zeros
        ends = [g.where((lengths > 0).unsqueeze(1), *pair) for pair in zip(ends, starts)]
    return [outputs.squeeze(1), None, *ends]
