"""Counts a network's multiply-adds, layer by layer, by Paddle's rules."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import nn
from .._core.tensor import Tensor
from ._summary import observed, sample_inputs, table


def _convolution(layer: Any, x: Tensor, y: Tensor) -> int:
    window = layer._in_channels // layer._groups * math.prod(layer.weight.shape[2:])
    return y.size * (window + (layer.bias is not None))


def _adaptive_average(layer: Any, x: Tensor, y: Tensor) -> int:
    return y.size * (math.prod(before // after for before, after in zip(x.shape[2:], y.shape[2:])) + 1)


_RULES: dict[str, Callable[[Any, Tensor, Tensor], int]] = {
    **{f"Conv{rank}D{kind}": _convolution for rank in "123" for kind in ("", "Transpose")},
    **{f"AvgPool{rank}D": lambda layer, x, y: y.size for rank in "123"},
    **{f"AdaptiveAvgPool{rank}D": _adaptive_average for rank in "123"},
    **dict.fromkeys(("BatchNorm", "BatchNorm2D"), lambda layer, x, y: 2 * x.size),
    "LeakyReLU": lambda layer, x, y: x.size,
    "Linear": lambda layer, x, y: layer.weight.shape[0] * y.size,
}


def flops(
    net: nn.Layer,
    input_size: Sequence[int],
    custom_ops: Mapping[type, Callable[..., None]] | None = None,
    print_detail: bool = False,
) -> int:
    """The operations of one forward pass through convolution, linear, 2-D batch norm and average pooling layers.

    `custom_ops` maps other classes to functions of `(layer, inputs, output)` that add to `layer.total_ops`.
    """
    counts: dict[nn.Layer, int] = {}
    shapes: dict[nn.Layer, list[Any]] = {}

    def count(layer: Any, inputs: Any, output: Any) -> None:
        kind, found = type(layer), 0
        if custom_ops and kind in custom_ops:
            layer.total_ops = 0
            custom_ops[kind](layer, inputs, output)
            found = layer.total_ops
            del layer.total_ops
        elif kind.__name__ in _RULES and kind is getattr(nn, kind.__name__):
            found = _RULES[kind.__name__](layer, inputs[0], output)
        counts[layer] = counts.get(layer, 0) + int(found)
        shapes[layer] = [list(getattr(each, "shape", ())) for each in (inputs[0] if inputs else None, output)]

    with observed(net, [each for each in net.sublayers(include_self=True) if not each.sublayers()], count):
        net(sample_inputs(input_size))
    if print_detail:
        rows = [
            (each.full_name(), *shapes[each], sum(p.size for p in each.parameters()), counts[each])
            for each in counts
        ]
        print(*table([("Layer Name", "Input Shape", "Output Shape", "Params", "Flops"), *rows]), sep="\n")
    total = sum(counts.values())
    print(f"Total Flops: {total}     Total Params: {sum(each.size for each in net.parameters())}")
    return total
