"""Layers as functions: each call makes its own parameters, sized from its input."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from ... import ops
from ..._core.base import names
from ..._core.tensor import Tensor
from ...nn import ParamAttr
from ...nn import functional as F
from ...nn._parameter import make_parameter
from ...nn.functional.normalization import _spectral_norm
from ...nn.initializer import Constant, Normal


class _Maker:
    """Makes the parameters of one call."""

    def __init__(self, kind: str, name: str | None, like: Tensor) -> None:
        self.owner, self.dtype = name or names.generate(kind), like.dtype

    def weight(self, shape: Sequence[int], attr: Any, initializer: Any = None, is_bias: bool = False) -> Any:
        if min(map(int, shape), default=0) < 0:
            raise ValueError(f"{self.owner}: a size that its parameters depend on is unknown (-1).")
        return make_parameter(self.owner, shape, attr, self.dtype, is_bias, initializer)

    def bias(self, shape: Sequence[int], attr: Any) -> Any:
        return self.weight(shape, attr, is_bias=True)

    def affine(self, size: int, weight_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
        return self.weight([size], weight_attr, Constant(1.0)), self.bias([size], bias_attr)

    def state(self, size: int, name: str | None, initializer: Any) -> Any:
        return self.weight([size], ParamAttr(name, initializer, trainable=False))


def _activated(x: Tensor, name: str | None) -> Tensor:
    if name is None:
        return x
    function = vars(F).get(name) or vars(F).get(name.replace("_", "")) or vars(ops).get(name)
    if function is None:
        raise ValueError(f"There is no activation named {name!r}.")
    return function(x)  # type: ignore[no-any-return]


def _channels(x: Tensor, data_format: str) -> int:
    return int(x.shape[-1 if data_format.endswith("C") else 1])


def _product(sizes: Sequence[int]) -> int:
    return -1 if -1 in sizes else math.prod(sizes)


def _per_axis(size: Any, rank: int) -> list[int]:
    return list(size) if isinstance(size, list | tuple) else [size] * rank


def fc(
    x: Tensor | Sequence[Tensor],
    size: int,
    num_flatten_dims: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    activation: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`activation(sum(x @ weight) + bias)`. The axes of each `x` from `num_flatten_dims` on count as one."""
    inputs = [x] if isinstance(x, Tensor) else list(x)
    attrs = list(weight_attr) if isinstance(weight_attr, list | tuple) else [weight_attr] * len(inputs)
    maker, terms = _Maker("fc", name, inputs[0]), []
    for each, attr in zip(inputs, attrs, strict=True):
        first = each.ndim - 1 if num_flatten_dims == -1 else num_flatten_dims
        weight = maker.weight([_product(each.shape[first:]), size], attr)
        terms.append(ops.matmul(each if first == each.ndim - 1 else each.flatten(first), weight))
    total, bias = sum(terms[1:], terms[0]), maker.bias([size], bias_attr)
    return _activated(total if bias is None else total + bias, activation)


def embedding(
    input: Tensor,
    size: Sequence[int],
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: Any = None,
    dtype: Any = "float32",
) -> Tensor:
    """The rows of a new table of shape `size`; zeros for `padding_idx`."""
    table = make_parameter(names.generate("embedding"), size, param_attr, dtype)
    return F.embedding(input, table, padding_idx=padding_idx, sparse=is_sparse)


def _convolution(rank: int, default_format: str) -> Any:
    def convolve(
        input: Tensor,
        num_filters: int,
        filter_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        name: str | None = None,
        data_format: str = default_format,
    ) -> Tensor:
        """A convolution with new filters and a new bias."""
        maker, window = _Maker(f"conv{rank}d", name, input), _per_axis(filter_size, rank)
        channels = _channels(input, data_format)
        spread = Normal(0.0, math.sqrt(2 / abs(math.prod(window) * channels)))
        weight = maker.weight([num_filters, channels // (groups or 1), *window], param_attr, spread)
        bias, function = maker.bias([num_filters], bias_attr), getattr(F, f"conv{rank}d")
        return _activated(function(input, weight, bias, stride, padding, dilation, groups or 1, data_format), act)

    convolve.__name__ = convolve.__qualname__ = f"conv{rank}d"
    return convolve


def _transposed_convolution(rank: int, default_format: str) -> Any:
    def convolve(
        input: Tensor,
        num_filters: int,
        output_size: Any = None,
        filter_size: Any = None,
        padding: Any = 0,
        stride: Any = 1,
        dilation: Any = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        name: str | None = None,
        data_format: str = default_format,
    ) -> Tensor:
        """A transposed convolution with new filters, whose size may follow from `output_size`, and a new bias."""
        maker = _Maker(f"conv{rank}d_transpose", name, input)
        if filter_size is None:
            if output_size is None or isinstance(padding, str):
                raise ValueError(f"{maker.owner} needs filter_size, or output_size and a padding in numbers.")
            sizes = input.shape[1:-1] if data_format.endswith("C") else input.shape[2:]
            pads = _per_axis(padding, rank)
            both = (
                [2 * pad for pad in pads] if len(pads) == rank else [a + b for a, b in zip(pads[::2], pads[1::2])]
            )
            axes = zip(sizes, both, *(_per_axis(each, rank) for each in (output_size, stride, dilation)))
            filter_size = [-1 if n < 0 else (out - (n - 1) * s + pad - 1) // d + 1 for n, pad, out, s, d in axes]
        shape = [_channels(input, data_format), num_filters // (groups or 1), *_per_axis(filter_size, rank)]
        weight, bias = maker.weight(shape, param_attr), maker.bias([num_filters], bias_attr)
        options = {
            "groups": groups or 1,
            "dilation": dilation,
            "output_size": output_size,
            "data_format": data_format,
        }
        return _activated(
            getattr(F, f"conv{rank}d_transpose")(input, weight, bias, stride, padding, **options), act
        )

    convolve.__name__ = convolve.__qualname__ = f"conv{rank}d_transpose"
    return convolve


conv2d, conv3d = _convolution(2, "NCHW"), _convolution(3, "NCDHW")
conv2d_transpose, conv3d_transpose = _transposed_convolution(2, "NCHW"), _transposed_convolution(3, "NCDHW")


def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    mask: Tensor | None,
    num_filters: int,
    filter_size: Any,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    deformable_groups: int = 1,
    im2col_step: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
) -> Tensor:
    """`vision.ops.deform_conv2d` with new filters and a new bias."""
    from ...vision.ops import deform_conv2d

    maker, window = _Maker("deformable_conv", name, x), _per_axis(filter_size, 2)
    spread = Normal(0.0, math.sqrt(2 / abs(math.prod(window) * x.shape[1])))
    weight = maker.weight([num_filters, x.shape[1] // groups, *window], weight_attr, spread)
    bias = maker.bias([num_filters], bias_attr)
    return deform_conv2d(x, offset, weight, bias, stride, padding, dilation, deformable_groups, groups, mask)


def batch_norm(
    input: Tensor,
    act: str | None = None,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    data_layout: str = "NCHW",
    in_place: bool = False,
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    use_global_stats: bool = False,
) -> Tensor:
    """Batch normalization with a new scale, shift and running statistics."""
    maker, size = _Maker("batch_norm", name, input), _channels(input, data_layout)
    weight, bias = maker.affine(size, param_attr, bias_attr)
    mean = maker.state(size, moving_mean_name, Constant(0.0))
    variance = maker.state(size, moving_variance_name, Constant(1.0))
    options = (not is_test, momentum, epsilon, data_layout, use_global_stats or None)
    return _activated(F.batch_norm(input, mean, variance, weight, bias, *options), act)


def layer_norm(
    input: Tensor,
    scale: bool = True,
    shift: bool = True,
    begin_norm_axis: int = 1,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """Layer normalization over the axes from `begin_norm_axis` on."""
    shape = list(input.shape[begin_norm_axis:])
    maker = _Maker("layer_norm", name, input)
    weight, bias = maker.affine(_product(shape), param_attr if scale else False, bias_attr if shift else False)
    return _activated(F.layer_norm(input, shape, weight, bias, epsilon), act)


def group_norm(
    input: Tensor,
    groups: int,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    data_layout: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    weight, bias = _Maker("group_norm", name, input).affine(_channels(input, data_layout), param_attr, bias_attr)
    return _activated(F.group_norm(input, groups, epsilon, weight, bias, data_layout), act)


def instance_norm(
    input: Tensor, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: str | None = None
) -> Tensor:
    weight, bias = _Maker("instance_norm", name, input).affine(input.shape[1], param_attr, bias_attr)
    return F.instance_norm(input, weight=weight, bias=bias, eps=epsilon)


def spectral_norm(
    weight: Tensor, dim: int = 0, power_iters: int = 1, eps: float = 1e-12, name: str | None = None
) -> Tensor:
    """`weight` over its largest singular value, estimated by power iteration from random vectors."""
    maker, rows = _Maker("spectral_norm", name, weight), weight.shape[dim]
    u, v = (maker.state(size, None, Normal()) for size in (rows, _product(weight.shape) // rows))
    return _spectral_norm(weight, u, v, dim, power_iters, eps)  # type: ignore[no-any-return]


def prelu(
    x: Tensor, mode: str, param_attr: Any = None, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Leaky ReLU with a learned slope for "all", for each "channel", or for each "element" of a sample."""
    if mode not in ("all", "channel", "element"):
        raise ValueError(f'prelu: mode must be "all", "channel" or "element", got {mode!r}.')
    shape = [1, *x.shape[1:]] if mode == "element" else [_channels(x, data_format) if mode == "channel" else 1]
    slope = _Maker("prelu", name, x).weight(shape, param_attr, Constant(0.25))
    return ops.where(x > 0, x, slope * x) if mode == "element" else F.prelu(x, slope, data_format)


def bilinear_tensor_product(
    x: Tensor,
    y: Tensor,
    size: int,
    act: str | None = None,
    name: str | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
) -> Tensor:
    """`x @ weight[k] @ y + bias[k]` for each of `size` outputs."""
    maker = _Maker("bilinear_tensor_product", name, x)
    weight = maker.weight([size, x.shape[1], y.shape[1]], param_attr)
    return _activated(F.bilinear(x, y, weight, maker.bias([1, size], bias_attr)), act)


def row_conv(input: Tensor, future_context_size: int, param_attr: Any = None, act: str | None = None) -> Tensor:
    """`sum(input[:, t + k] * weight[k])` over the present and the next steps of `[batch, time, features]`."""
    features = input.shape[-1]
    weight = _Maker("row_conv", None, input).weight([future_context_size + 1, features], param_attr)
    filters, padding = weight.T.unsqueeze(1), [0, future_context_size]
    return _activated(F.conv1d(input, filters, padding=padding, groups=features, data_format="NLC"), act)
