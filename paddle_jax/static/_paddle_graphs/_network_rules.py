"""Rules for activations, convolution, pooling, normalisation, resizing and recurrence."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import ops
from ..._core.dispatch.convert import int_tuple
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...nn.functional._recurrent import _cell_scan
from ._rules import Call, UnsupportedError, call, composite, direct, rewrite, runtime_op

_LAYOUTS = {3: ("NCW", "NWC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}

for _name in ("relu", "silu", "softsign"):
    direct(_name, "X", getattr(F, _name))
direct("tanh_shrink", "X", F.tanhshrink)
direct("logsigmoid", "X", F.log_sigmoid)
direct("gelu", "X ; approximate", F.gelu)
direct("selu", "X ; scale alpha", F.selu)
direct("elu", "X ; alpha", F.elu)
direct("celu", "X ; alpha", F.celu)
direct("leaky_relu", "X ; negative_slope=alpha", F.leaky_relu)
direct("softplus", "X ; beta threshold", F.softplus)
direct("hardsigmoid / hard_sigmoid", "X ; slope offset", F.hardsigmoid)
direct("hardtanh / brelu", "X ; min=t_min max=t_max", F.hardtanh)
direct("hardshrink / hard_shrink", "X ; threshold", F.hardshrink)
direct("softshrink", "X ; threshold=lambda", F.softshrink)
direct("thresholded_relu", "X ; threshold value", F.thresholded_relu)
direct("stanh", "X ; scale_a scale_b", ops.stanh)
direct("gumbel_softmax", "X ; temperature hard axis", F.gumbel_softmax)
direct("maxout", "X ; groups axis", F.maxout)
direct("softmax", "X ; axis -data_format", F.softmax)
direct("log_softmax", "X ; axis", F.log_softmax)
direct("swiglu /", "X Y", F.swiglu)
direct("pixel_shuffle", "X ; upscale_factor data_format", F.pixel_shuffle)
direct("pixel_unshuffle", "X ; downscale_factor data_format", F.pixel_unshuffle)
direct("channel_shuffle shuffle_channel", "X ; groups=group data_format", F.channel_shuffle)
direct("temporal_shift", "X ; seg_num shift_ratio data_format", F.temporal_shift)
direct("unfold", "X ; kernel_sizes strides paddings dilations -> Y", F.unfold)
direct("fold", "X ; output_sizes kernel_sizes strides paddings dilations -> Y", F.fold)
direct("grid_sample / grid_sampler", "X Grid ; mode padding_mode align_corners -> Output", F.grid_sample)
direct("affine_grid", "Theta [OutputShape|output_shape] ; align_corners -> Output", F.affine_grid)
direct("bilinear / bilinear_tensor_product", "X Y Weight Bias", F.bilinear)
direct("pad3d", "X [Paddings|paddings] ; mode value=pad_value data_format", F.pad)


def _layout(given: str, rank: int) -> str:
    """Files say "NCHW" or "AnyLayout" for channels first at any rank."""
    return _LAYOUTS[rank][given.endswith("C") and given != "NC"]


@rewrite("relu6", "X")
def _relu6(x: Any, *, threshold: float = 6.0) -> Call:
    return call(F.relu6, x) if threshold == 6 else call(F.hardtanh, x, 0.0, threshold)


@rewrite("hardswish / hard_swish", "X")
def _hardswish(x: Any, *, threshold: float = 6.0, scale: float = 6.0, offset: float = 3.0) -> Call:
    if (threshold, scale, offset) == (6, 6, 3):
        return call(F.hardswish, x)
    gate = call(ops.clip, call(ops.scale, x, 1 / scale, offset / scale), 0.0, threshold / scale)
    return call(ops.multiply, x, gate)


@rewrite("swish", "X")
def _swish(x: Any, *, beta: float = 1.0) -> Call:
    return call(F.silu, x) if beta == 1 else call(ops.multiply, x, call(F.sigmoid, call(ops.scale, x, beta)))


@rewrite("mish", "X ; threshold=lambda")
def _mish(x: Any, *, threshold: float = 20.0) -> Call:
    if threshold >= 20:
        return call(F.mish, x)
    return call(ops.multiply, x, call(ops.tanh, call(F.softplus, x, 1.0, threshold)))


@rewrite("prelu", "X Alpha")
def _prelu(x: Any, alpha: Any, *, mode: str = "all", data_format: str = "NCHW") -> Call:
    if mode == "element":
        return call(ops.add, call(F.relu, x), call(ops.multiply, call(ops.clip, x, None, 0.0), alpha))
    return call(F.prelu, x, alpha if alpha.ndim == 1 else call(ops.flatten, alpha), data_format)


@rewrite("dropout", "X Seed (dropout_prob|p) ; mode=dropout_implementation -seed")
def _dropout(
    x: Any, seed: Any, p: Any, *, is_test: bool = False, mode: str = "downgrade_in_infer", fix_seed: bool = False
) -> Call:
    if not is_test and (fix_seed or seed is not None):
        raise UnsupportedError("a fixed seed")
    return call(F.dropout, x, p, training=not is_test, mode=mode.replace("downgrade", "downscale"))


_SPARSE = "-sparse -is_sparse -is_distributed -remote_prefetch -slot -trainer_id -grad_inplace -entry -table_class"


@rewrite("embedding sparse_weight_embedding / lookup_table_v2", f"Ids W ; {_SPARSE}")
def _embedding(ids: Any, weight: Any, *, padding_idx: int = -1) -> Call:
    return call(F.embedding, ids, weight, None if padding_idx == -1 else padding_idx)


@rewrite("lookup_table", f"Ids W ; {_SPARSE} -entry_config")
def _embedding_of_columns(ids: Any, weight: Any, *, padding_idx: int = -1) -> Call:
    return _embedding(call(ops.squeeze, ids, -1), weight, padding_idx=padding_idx)


WINDOW = "strides paddings padding_algorithm data_format"


def _window(x: Any, options: dict[str, Any]) -> dict[str, Any]:
    algorithm = options.get("padding_algorithm", "EXPLICIT")
    return {
        "stride": options.get("strides", 1),
        "padding": options.get("paddings", 0) if algorithm == "EXPLICIT" else algorithm,
        "data_format": _layout(options.get("data_format", "NCHW"), x.ndim),
    }


@rewrite("conv2d depthwise_conv2d depthwise_conv2d_bias conv3d", f"Input Filter Bias ; {WINDOW} -> Output")
def convolution(x: Any, weight: Any, bias: Any, *, dilations: Any = 1, groups: int = 1, **options: Any) -> Call:
    function = F.conv2d if x.ndim == 4 else F.conv3d
    return call(function, x, weight, bias, dilation=dilations, groups=groups, **_window(x, options))


@rewrite(
    "conv2d_transpose depthwise_conv2d_transpose conv3d_transpose",
    f"Input Filter [output_size] Bias ; {WINDOW} dilations groups output_padding -> Output",
)
def _transposed_convolution(x: Any, weight: Any, size: Any, bias: Any, **options: Any) -> Call:
    has_size = isinstance(size, Tensor) or bool(size)
    extra = {"output_size": size} if has_size else {"output_padding": options.get("output_padding") or 0}
    extra |= {"dilation": options.get("dilations", 1), "groups": options.get("groups", 1)}
    return call(
        F.conv2d_transpose if x.ndim == 4 else F.conv3d_transpose, x, weight, bias, **_window(x, options), **extra
    )


_POOLING = f"{WINDOW} ceil_mode adaptive global_pooling"


def _pool(x: Any, kernel: Any, kind: str, options: dict[str, Any], **extra: Any) -> Call:
    window, rank = _window(x, options), x.ndim - 2
    if not options.get("adaptive") and not options.get("global_pooling"):
        ceil_mode = options.get("ceil_mode", False)
        return call(getattr(F, f"{kind}_pool{rank}d"), x, kernel, ceil_mode=ceil_mode, **window, **extra)
    function, size = getattr(F, f"adaptive_{kind}_pool{rank}d"), 1 if options.get("global_pooling") else kernel
    if kind == "avg":
        return call(function, x, size, window["data_format"])
    if not window["data_format"].endswith("C"):
        return call(function, x, size, **extra)
    pooled = call(function, call(ops.transpose, x, [0, rank + 1, *range(1, rank + 1)]), size)
    return call(ops.transpose, pooled, [0, *range(2, rank + 2), 1])


@rewrite("pool2d pool3d", f"X [ksize|kernel_size] ; {_POOLING}")
def _plain_pool(x: Any, kernel: Any, *, pooling_type: str, exclusive: bool = True, **options: Any) -> Call:
    if pooling_type not in ("max", "avg"):
        raise UnsupportedError(f"pooling_type={pooling_type}")
    return _pool(x, kernel, pooling_type, options, **({"exclusive": exclusive} if pooling_type == "avg" else {}))


@rewrite("max_pool2d_with_index max_pool3d_with_index", f"X [ksize|kernel_size] ; {_POOLING} -> Out Mask")
def _indexed_pool(x: Any, kernel: Any, **options: Any) -> Call:
    return _pool(x, kernel, "max", options, return_mask=True)


@rewrite("unpool unpool3d", "X Indices [output_size] ; paddings=padding -unpooling_type")
def _unpool(
    x: Any, mask: Any, size: Any, *, ksize: Any, strides: Any, paddings: Any, data_format: str = "NCHW"
) -> Call:
    function = F.max_unpool2d if x.ndim == 4 else F.max_unpool3d
    return call(function, x, mask, ksize, strides, paddings, _layout(data_format, x.ndim), size)


@rewrite("lp_pool2d", f"X [ksize|kernel_size] ; {WINDOW} -exclusive -pooling_type")
def _lp_pool(x: Any, kernel: Any, *, norm_type: float, ceil_mode: bool = False, **options: Any) -> Call:
    return call(F.lp_pool2d, x, norm_type, kernel, ceil_mode=ceil_mode, **_window(x, options))


@rewrite("fractional_max_pool2d fractional_max_pool3d", "x ; -return_mask -> out mask")
def _fractional_pool(x: Any, *, output_size: Any, kernel_size: Any = (), random_u: float = 0.0) -> Call:
    function = F.fractional_max_pool2d if x.ndim == 4 else F.fractional_max_pool3d
    return call(function, x, output_size, kernel_size if any(kernel_size) else None, random_u or None, True)


@rewrite("soft_relu", "X")
def _soft_relu(x: Any, *, threshold: float = 40.0) -> Call:
    return call(F.softplus, call(ops.clip, x, -threshold, threshold))


@rewrite("batch_norm sync_batch_norm", "X Mean Variance Scale Bias ; data_format=data_layout -> Y")
def _batch_norm(
    *operands: Any,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-5,
    data_format: str = "NCHW",
    use_global_stats: bool = False,
    trainable_statistics: bool = False,
) -> Call:
    options = {"momentum": momentum, "epsilon": epsilon, "data_format": _layout(data_format, 4)}
    training = trainable_statistics or not is_test
    return call(F.batch_norm, *operands, training=training, use_global_stats=use_global_stats or None, **options)


@runtime_op
def _layer_norm_from(x: Tensor, axis: int, weight: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, x.shape[axis:], weight, bias, epsilon)


@rewrite("layer_norm", "X Scale Bias -> Y")
def _layer_norm(x: Any, weight: Any, bias: Any, *, epsilon: float = 1e-5, begin_norm_axis: int = 1) -> Call:
    sizes = list(x._sizes[begin_norm_axis:])
    if -1 in sizes:
        return call(_layer_norm_from, x, begin_norm_axis, weight, bias, epsilon)
    return call(F.layer_norm, x, sizes, weight, bias, epsilon)


@rewrite("rms_norm /", "X Scale")
def _rms_norm(x: Any, weight: Any, *, normalized_shape: list[int], epsilon: float = 1e-5) -> Call:
    return call(F.rms_norm, x, normalized_shape, weight, epsilon)


@rewrite("lrn", "X")
def _local_response_norm(
    x: Any, *, n: int, k: float, alpha: float, beta: float, data_format: str = "NCHW"
) -> Call:
    """This op scales the sum of squares by `alpha`, and the function their mean."""
    return call(F.local_response_norm, x, n, alpha * n, beta, k, _layout(data_format, 4))


@composite("spectral_norm", "Weight U V")
def _spectral_norm(
    weight: Tensor, u: Tensor, v: Tensor, *, dim: int = 0, power_iters: int = 1, eps: float = 1e-12
) -> Tensor:
    matrix = ops.flatten(ops.moveaxis(weight, dim, 0), 1)
    for _ in range(power_iters):
        v = ops.matmul(u, matrix.detach())
        v = v / (ops.norm(v) + eps)
        u = ops.matmul(matrix.detach(), v)
        u = u / (ops.norm(u) + eps)
    return weight / ops.dot(u, ops.matmul(matrix, v))


@rewrite("rrelu", "X")
def _rrelu(x: Any, *, lower: float, upper: float, is_test: bool = False) -> Call:
    return call(F.rrelu, x, lower, upper, training=not is_test)


@rewrite("linear_v2 /", "X Weight Bias")
def _linear(x: Any, weight: Any, bias: Any, *, transpose_weight: bool = False) -> Call:
    return call(F.linear, x, call(ops.t, weight) if transpose_weight else weight, bias)


@rewrite("group_norm", "X Scale Bias ; data_format=data_layout -> Y")
def _group_norm(
    x: Any, weight: Any, bias: Any, *, groups: int, epsilon: float = 1e-5, data_format: str = "NCHW"
) -> Call:
    return call(F.group_norm, x, groups, epsilon, weight, bias, _layout(data_format, 4))


@rewrite("instance_norm", "X Scale Bias -> Y")
def _instance_norm(x: Any, weight: Any, bias: Any, *, epsilon: float = 1e-5) -> Call:
    return call(F.instance_norm, x, weight=weight, bias=bias, eps=epsilon)


@composite("affine_channel", "X Scale Bias")
def _affine_channel(x: Tensor, scale: Tensor, bias: Tensor, *, data_layout: str = "NCHW") -> Tensor:
    shape = [-1] + [1] * (x.ndim - 2) if data_layout == "NCHW" else [-1]
    return x * ops.reshape(scale, shape) + ops.reshape(bias, shape)


@rewrite("pad", "X (pad_value)")
def _pad(x: Any, value: Any, *, paddings: list[int]) -> Call:
    return call(F.pad, x, paddings, "constant", value or 0.0 if not isinstance(value, Tensor) else value)


@rewrite("/ pad2d", "X")
def _pad2d(x: Any, *, paddings: list[int], mode: str, pad_value: float = 0.0, data_format: str = "NCHW") -> Call:
    return call(F.pad, x, paddings[2:] + paddings[:2], mode.replace("edge", "replicate"), pad_value, data_format)


@runtime_op
def _nearest_with_corners(x: Tensor, size: Any, scale: Any, data_format: str) -> Tensor:
    first = 1 if data_format.endswith("C") else 2
    old = x.shape[first : first + x.ndim - 2]
    sizes = int_tuple(size) if scale is None else (np.multiply(old, np.asarray(scale)).astype(int).tolist())
    for axis, (before, after) in enumerate(zip(old, sizes, strict=True), first):
        step = np.float32((before - 1) / (after - 1) if after > 1 else 0)
        x = ops.index_select(x, ops.to_tensor((np.arange(after, dtype="float32") * step + 0.5).astype(int)), axis)
    return x


def _resize(rounds_scale: bool, x: Any, size: Any, sizes: Any, scale: Any, **options: Any) -> Call:
    """The first version of these ops takes its step from the rounded size, and not from the scale."""
    size = sizes if sizes is not None else size
    if not isinstance(scale, Tensor):
        scale = scale if isinstance(scale, list) else [scale or 0.0]
        scale = None if min(scale, default=0) <= 0 else scale[0] if len(scale) == 1 else scale
    if size is None and scale is None:
        size = [options[name] for name in ("out_d", "out_h", "out_w")[5 - x.ndim :]]
    scale = scale if size is None else None
    mode, corners = options["interp_method"], options.get("align_corners", True)
    layout = _layout(options.get("data_format", "NCHW"), x.ndim)
    if mode == "nearest" and corners:
        return call(_nearest_with_corners, x, size, scale, layout)
    recompute = rounds_scale and scale is not None
    return call(F.interpolate, x, size, scale, mode, corners, options.get("align_mode", 1), layout, recompute)


_RESIZING = "X [OutSize] [SizeTensor] [Scale|scale] ; data_format=data_layout"
_RESIZING += " out_d out_h out_w interp_method align_corners align_mode"
for _name in ("nearest", "linear", "bilinear", "bicubic", "trilinear"):
    rewrite(f"{_name}_interp / {_name}_interp_v2", _RESIZING)(functools.partial(_resize, False))
    rewrite(f"legacy_{_name}_interp / {_name}_interp", _RESIZING)(functools.partial(_resize, True))


@rewrite("interp_antialias /", _RESIZING)
def _smoothed_resize(*operands: Any, **options: Any) -> Call:
    made = _resize(False, *operands, **options)
    made.kwargs["antialias"] = True
    return made


_CELLS = {"LSTM": "lstm", "GRU": "gru", "RNN_TANH": "tanh", "RNN_RELU": "relu"}


@runtime_op
def _recurrent(
    x: Tensor,
    starts: Sequence[Tensor],
    weights: Sequence[Tensor],
    lengths: Tensor | None,
    kind: str,
    directions: int,
    dropout: float,
    training: bool,
) -> list[Any]:
    """`weights` holds the two matrices of each cell, and then the two biases of each."""
    half, ends = len(weights) // 2, []
    for first in range(0, half // 2, directions):
        if first and dropout:
            x = F.dropout(x, dropout, training=training)
        outputs = []
        for cell in range(first, first + directions):
            own = [*weights[2 * cell : 2 * cell + 2], *weights[half + 2 * cell : half + 2 * cell + 2]]
            output, *end = _cell_scan(x, [each[cell] for each in starts], own, lengths, kind, cell > first, True)
            outputs.append(output)
            ends.append(end)
        x = ops.concat(outputs, -1)
    return [x, None, [ops.stack(parts) for parts in zip(*ends)]]


@rewrite(
    "rnn", "Input PreState* WeightList* SequenceLength State ; -input_size -hidden_size -seed -> Out Unused State"
)
def _rnn(
    x: Any,
    starts: list[Any],
    weights: list[Any],
    lengths: Any,
    dropout_state: Any,
    *,
    mode: str,
    num_layers: int = 1,
    is_bidirec: bool = False,
    dropout_prob: float = 0.0,
    is_test: bool = False,
) -> Call:
    directions = 1 + is_bidirec
    if len(weights) != 4 * num_layers * directions:
        raise UnsupportedError("a projection, or no biases")
    return call(_recurrent, x, starts, weights, lengths, _CELLS[mode], directions, dropout_prob, not is_test)


@rewrite("flash_attn /", "Q K V Seed Mask ; -rng_name")
def _attention(
    q: Any,
    k: Any,
    v: Any,
    seed: Any,
    mask: Any,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    is_test: bool = False,
) -> Call:
    return call(F.scaled_dot_product_attention, q, k, v, mask, dropout, causal, not is_test)
