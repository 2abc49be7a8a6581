"""Rules for convolution, pooling, normalisation, resizing, embedding, dropout and recurrence."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.dtypes import FLOAT32, FLOATS, INT32, INT64, as_numpy
from ..._core.ir import dim
from ..._core.ir.dim import Size
from ...nn.functional.convolution import parse_padding, per_axis
from .builder import Builder, Term, Type, is_fixed
from .primitives import padded
from .rules import call_rule, ints, need, number, op_rule
from .shape_rules import pad

UINT8 = as_numpy("uint8")
_CELLS = {"lstm": "LSTM", "gru": "GRU", "tanh": "RNN_TANH", "relu": "RNN_RELU"}


class _Windows:
    """What convolution and pooling share. One spatial axis becomes two, of which the first has size 1."""

    def __init__(self, x: Term, layout: str | None, stride: Any, padding: Any) -> None:
        need(x.dtype in FLOATS and not any(dim.same(size, 0) for size in x.shape[not x.graph.is_frozen :]))
        self.given_rank, self.is_last = x.ndim - 2, bool(layout and layout.endswith("C"))
        self.rank, self.first = max(self.given_rank, 2), 2 - self.is_last
        self.added = [self.first] * (self.given_rank == 1)
        self.x = x.unsqueeze(*self.added)
        self.sizes = self.x.shape[self.first : self.first + self.rank]
        self.channels = x.shape[-1 if self.is_last else 1]
        self.strides, edges = self.each(stride), parse_padding(padding, self.given_rank, self.is_last)
        self.is_same = edges is None
        self.edges = [(0, 0)] * len(self.added) + (edges or [(0, 0)] * self.given_rank)
        is_even = all(before == after for before, after in self.edges)
        self.attributes = {
            "strides": self.strides,
            "paddings": [each for pair in self.edges for each in (pair[:1] if is_even else pair)],
            "padding_algorithm": "SAME" if self.is_same else "EXPLICIT",
            "data_format": ("N{}C" if self.is_last else "NC{}").format("DHW"[-self.rank :]),
        }

    def each(self, given: Any, fill: int = 1) -> list[int]:
        return [fill] * len(self.added) + list(per_axis(given, self.given_rank, "a window's size", fill))

    def counts(self, reaches: Sequence[Size], ceil_mode: bool = False) -> list[Size]:
        return [
            (size + step - 1) // step
            if self.is_same
            else dim.maximum((size + sum(edges) - reach + (step - 1) * ceil_mode) // step, 0) + 1
            for size, edges, reach, step in zip(self.sizes, self.edges, reaches, self.strides)
        ]

    def like(self, counts: Sequence[Any], channels: Size | None = None, dtype: Any = None) -> Type:
        channels = self.channels if channels is None else channels
        shape = (*counts, channels) if self.is_last else (channels, *counts)
        return Type((self.x.shape[0], *shape), dtype or self.x.dtype)

    def finished(self, result: Term, bias: Term | None = None) -> Term:
        if bias is not None:
            result = result + bias.reshape(self.like([1] * self.rank, bias.size).shape[1:]).unsqueeze(0)  # type: ignore[arg-type]
        return result.squeeze(*self.added)


@op_rule("_conv")
def _conv(
    g: Builder, x: Term, weight: Term, bias: Any, rank: int, stride: Any, padding: Any, dilation: Any, groups: int,
    data_format: str,
) -> Term:  # fmt: skip
    w = _Windows(x, data_format, stride, padding)
    weight, dilations = weight.unsqueeze(*[2] * len(w.added)), w.each(1 if w.is_same else dilation)
    counts = w.counts([gap * (taps - 1) + 1 for gap, taps in zip(dilations, weight.shape[2:])])
    is_depthwise = w.rank == 2 and groups > 1 and dim.same(weight.shape[1], 1)
    name, like = "depthwise_conv2d" if is_depthwise else f"conv{w.rank}d", w.like(counts, weight.shape[0])
    return w.finished(g.op(name, w.x, weight, dilations=dilations, groups=groups, like=like, **w.attributes), bias)


@op_rule("_conv_transpose")
def _conv_transpose(
    g: Builder, x: Term, weight: Term, bias: Any, rank: int, stride: Any, padding: Any, output_padding: Any,
    dilation: Any, groups: int, output_size: Any, data_format: str,
) -> Term:  # fmt: skip
    w = _Windows(x, data_format, stride, padding)
    weight, dilations = weight.unsqueeze(*[2] * len(w.added)), w.each(1 if w.is_same else dilation)
    extra, counts, wanted = w.each(output_padding, 0), [], []
    for size, step, gap, taps, edges, more in zip(w.sizes, w.strides, dilations, weight.shape[2:], w.edges, extra):
        cropped = dim.maximum(taps - (size - 1) % step - 1, 0) if w.is_same else sum(edges)
        counts.append((size - 1) * step + gap * (taps - 1) + 1 - cropped + more)
    if output_size is not None:
        wanted = ints(g, output_size)
        counts = wanted = [1] * len(w.added) + wanted * (rank // len(wanted))
    operands, sized = ([wanted], {}) if w.rank == 2 else ([], {"output_size": wanted})
    options = w.attributes | sized | {"output_padding": extra if any(extra) else [], "dilations": dilations}
    options["data_format"], like = _layout(data_format), w.like(counts, weight.shape[1] * groups)
    return w.finished(
        g.op(f"conv{w.rank}d_transpose", w.x, weight, *operands, groups=groups, like=like, **options), bias
    )


def _pool(g: Builder, w: _Windows, kind: str, kernel: Any, counts: Any, mask: bool, **options: Any) -> Any:
    options = {"ceil_mode": False, "adaptive": False, "global_pooling": False} | w.attributes | options
    if mask:
        need(not w.is_same)
        del options["padding_algorithm"], options["data_format"]
        like = [w.like(counts), w.like(counts, dtype=INT32)]
        return tuple(
            map(w.finished, g.op(f"max_pool{w.rank}d_with_index", w.x, kernel_size=kernel, like=like, **options))
        )
    operands, sized = ([kernel], {}) if w.rank == 2 else ([], {"kernel_size": kernel})
    options = {"exclusive": True, "pooling_type": kind} | sized | options
    return w.finished(g.op(f"pool{w.rank}d", w.x, *operands, like=w.like(counts), **options))


@op_rule("_max_pool")
def _max_pool(
    g: Builder, x: Term, rank: int, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool, layout: Any,
    mask: bool = False, kind: str = "max", **options: Any,
) -> Any:  # fmt: skip
    if isinstance(kernel_size, tuple) and not is_fixed(kernel_size):  # the whole plane, as `x.shape[2:]` says
        w = _Windows(x, layout, 1, padding)
        need(all(map(dim.same, kernel_size, w.sizes[-rank:])) and not any(w.attributes["paddings"]))
        return _adaptive_pool(g, x, rank, 1, kind, layout, mask)
    w = _Windows(x, layout, kernel_size if stride is None else stride, padding)
    kernel = w.each(kernel_size)
    return _pool(g, w, kind, kernel, w.counts(kernel, ceil_mode), mask, ceil_mode=ceil_mode, **options)


@op_rule("_avg_pool")
def _avg_pool(g: Builder, x: Term, divisor_override: Any, kernel_size: Any, rank: int, **options: Any) -> Any:
    mean = _max_pool(g, x, rank, kernel_size, kind="avg", **options)
    if divisor_override is None:
        return mean
    return mean * (math.prod(per_axis(kernel_size, rank, "kernel_size")) / divisor_override)


@op_rule("_lp_pool")
def _lp_pool(
    g: Builder, x: Term, rank: int, power: float, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool,
    layout: Any,
) -> Any:  # fmt: skip
    if math.isinf(power):
        sign = math.copysign(1, power)
        return _max_pool(g, x * sign, rank, kernel_size, stride, padding, ceil_mode, layout) * sign
    w = _Windows(x, layout, kernel_size if stride is None else stride, padding)
    kernel = w.each(kernel_size)
    if not g.is_frozen:  # Paddle cannot read its own op from a file
        powers, counts = g.op("pow", x, y=float(power)), w.counts(kernel, ceil_mode)
        windows = list(zip(w.sizes, counts, kernel, w.strides, w.edges))[len(w.added) :]
        for axis, (size, count, taps, step, (before, _)) in enumerate(windows, w.first):
            total = (count - 1) * step + taps - size
            before = dim.maximum(total, 0) // 2 if w.is_same else before
            powers = padded(g, powers, g.term(0, x.dtype), axis, before, dim.maximum(total - before, 0))
        mean = _pool(g, _Windows(powers, layout, w.strides[len(w.added) :], 0), "avg", kernel, counts, False)
        return g.op("pow", mean * math.prod(kernel), y=1 / power)
    options = {"exclusive": True, "pooling_type": "lp", "global_pooling": False, "adaptive": False} | w.attributes
    like = w.like(w.counts(kernel, ceil_mode))
    return w.finished(
        g.op("lp_pool2d", w.x, kernel_size=kernel, ceil_mode=ceil_mode, norm_type=power, like=like, **options)
    )


@op_rule("_adaptive_avg_pool", kind="avg")
@op_rule("_adaptive_max_pool", kind="max")
def _adaptive_pool(
    g: Builder, x: Term, rank: int, output_size: Any, kind: str, layout: Any = None, mask: bool = False
) -> Any:
    w = _Windows(x, layout, 1, 0)
    given = [1] * len(w.added) + list(
        output_size if isinstance(output_size, tuple | list) else [output_size] * rank
    )
    counts = [size if each is None else each for each, size in zip(given, w.sizes)]
    # Paddle's plain op overlooks `adaptive` when it takes maxima, and alone takes its sizes from a tensor.
    by_index = kind == "max" and not g.is_frozen
    if (w.rank == 3 or by_index) and not mask and not is_fixed(counts):
        for axis, count in enumerate(counts[len(w.added) :], w.first):
            if not dim.same(count, x.shape[axis]):
                need(not by_index or is_fixed([count]), "a free output size")
                moved = x.moveaxis(axis, -1)
                rows = moved.reshape([math.prod(moved.shape[:-1]), 1, x.shape[axis]])
                x = _adaptive_pool(g, rows, 1, count, kind).reshape([*moved.shape[:-1], count]).moveaxis(-1, axis)
        return x
    if by_index and not mask:
        channels = -1 if w.is_last else 1
        values, _ = _adaptive_pool(g, x.moveaxis(channels, 1), rank, counts[len(w.added) :], kind, mask=True)
        return values.moveaxis(1, channels)
    return _pool(g, w, kind, counts, counts, mask, adaptive=True)


def _vector(given: Term | None, x: Term) -> Term | None:
    """A norm's weights are float32 for a 16-bit input."""
    return given and given.reshape([given.size]).astype(FLOAT32 if x.dtype.itemsize < 4 else x.dtype)


def _layout(data_format: str) -> str:
    return "NHWC" if data_format.endswith("C") and data_format != "NC" else "NCHW"


@call_rule("F.batch_norm")
def _batch_norm(
    g: Builder, x: Term, /, *, training: bool, momentum: Any, epsilon: float, data_format: str,
    use_global_stats: bool | None, **vectors: Term | None,
) -> Any:  # fmt: skip
    need(not training and use_global_stats is not False and 2 <= x.ndim <= 5 and not dim.same(x.size, 0))
    operands = [_vector(vectors[name], x) for name in ("running_mean", "running_var", "weight", "bias")]
    options = {"momentum": number(momentum), "epsilon": epsilon, "data_format": _layout(data_format)}
    options |= {"is_test": True, "use_global_stats": bool(use_global_stats), "trainable_statistics": False}
    return g.op("batch_norm_", x, *operands, like=[x, *operands[:2]], **options)[0]


@op_rule("layer_norm")
def _layer_norm(g: Builder, x: Term, normalized_shape: Any, weight: Any, bias: Any, epsilon: float) -> Any:
    need(not dim.same(x.size, 0))
    first = x.ndim - len(normalized_shape)
    like = [x, *[Type(x.shape[:first], FLOAT32 if x.dtype.itemsize < 4 else x.dtype)] * 2]
    return g.op(
        "layer_norm", x, _vector(weight, x), _vector(bias, x), epsilon=epsilon, begin_norm_axis=first, like=like
    )[0]


@op_rule("_group_norm")
def _group_norm(
    g: Builder, x: Term, num_groups: int, epsilon: float, weight: Any, bias: Any, data_format: str
) -> Any:
    need(
        x.ndim >= 3
        and not dim.same(x.size, 0)
        and all(each is None or each.dtype == x.dtype for each in (weight, bias))
    )
    return g.op(
        "group_norm", x, weight, bias, epsilon=epsilon, groups=num_groups, data_format=_layout(data_format)
    )


@op_rule("_instance_norm")
def _instance_norm(g: Builder, x: Term, weight: Any, bias: Any, epsilon: float, data_format: str) -> Any:
    need(3 <= x.ndim <= 5 and not dim.same(x.size, 0))
    axis = -1 if _layout(data_format) == "NHWC" else 1
    result = g.op("instance_norm", x.moveaxis(axis, 1), _vector(weight, x), _vector(bias, x), epsilon=epsilon)
    return result.moveaxis(1, axis)


@call_rule("F.dropout")
def _dropout(g: Builder, x: Term, p: Any, training: bool, mode: str) -> Any:
    need(isinstance(p, int | float) and x.dtype in FLOATS)
    options = {"is_test": not training, "mode": mode.replace("downscale", "downgrade")}
    return g.op("dropout", x, None, float(p), like=[x, Type(x.shape, UINT8)], **options)[0]


@op_rule("_embedding")
def _embedding(g: Builder, x: Term, weight: Term, padding_idx: Any, scale_grad_by_freq: bool) -> Any:
    need(not scale_grad_by_freq and weight.ndim == 2)
    like, ids = Type((*x.shape, weight.shape[1]), weight.dtype), x if x.dtype == INT32 else x.astype(INT64)
    return g.op("embedding", ids, weight, padding_idx=-1 if padding_idx is None else padding_idx, like=like)


@call_rule("F.interpolate F.upsample")
def _interpolate(
    g: Builder, x: Term, size: Any, scale_factor: Any, mode: str, align_corners: Any, align_mode: Any,
    data_format: Any, recompute_scale_factor: Any = None, antialias: bool = False,
) -> Any:  # fmt: skip
    need(type(align_mode) is int and not antialias)
    mode, rank, layout = mode.lower(), x.ndim - 2, (data_format or "NCHW").upper()
    first, scales = 1 if layout.endswith("C") else 2, list[float]()
    if size is None:
        given = scale_factor.data if isinstance(scale_factor, Term) else scale_factor
        need(given is not None, "a scale that only a run can tell")
        scales = [float(number(each)) for each in (given if isinstance(given, list | tuple) else ints(g, given))]
        scales *= rank // len(scales)
        sizes = [_scaled(g, n, scale) for n, scale in zip(x.shape[first:], scales)]
        scales = [] if recompute_scale_factor else scales
    else:
        sizes = ints(g, size)
        sizes *= rank // len(sizes)
    if mode == "area":
        return _adaptive_pool(g, x, rank, sizes, "avg", layout)
    added = [first] * (rank == 1 and mode == "nearest")
    x, sizes, scales = x.unsqueeze(*added), [1] * len(added) + sizes, scales and [1.0] * len(added) + scales
    fixed = sizes if is_fixed(sizes) and not scales else []
    options: dict[str, Any] = dict(zip(("out_w", "out_h", "out_d"), [*fixed[::-1], -1, -1, -1]))
    options |= {"data_format": "NHWC" if first == 1 else "NCHW"}
    options |= {
        "interp_method": mode,
        "align_corners": bool(align_corners),
        "align_mode": align_mode,
        "scale": scales,
    }
    given = None if fixed or scales else g.sizes(sizes).astype(INT32)
    like = Type((*x.shape[:first], *sizes, *x.shape[first + len(sizes) :]), x.dtype)
    return g.op(f"{mode}_interp", x, given, like=like, **options).squeeze(*added)


def _scaled(g: Builder, size: Size, scale: float) -> Size:
    if type(size) is int:
        return int(size * scale)
    top, bottom = scale.as_integer_ratio()
    return size * top // bottom if bottom <= 1024 else g.symbol((g.term(size, "float64") * scale).astype(INT64), 0)  # type: ignore[arg-type]


@op_rule("grid_sample")
def _grid_sample(g: Builder, x: Term, grid: Term, mode: str, padding_mode: str, align_corners: bool) -> Any:
    need(mode in ("bilinear", "nearest") and x.dtype == grid.dtype)
    like = Type((*x.shape[:2], *grid.shape[1:-1]), x.dtype)
    return g.op(
        "grid_sample", x, grid, mode=mode, padding_mode=padding_mode, align_corners=align_corners, like=like
    )


@op_rule("pixel_shuffle")
def _pixel_shuffle(g: Builder, x: Term, upscale_factor: int, data_format: str) -> Any:
    shape = [n * upscale_factor if role in "HW" else n for role, n in zip(data_format, x.shape)]
    shape[data_format.index("C")] //= upscale_factor**2
    return g.op(
        "pixel_shuffle", x, upscale_factor=upscale_factor, data_format=data_format, like=Type(shape, x.dtype)
    )


def _backward(g: Builder, x: Term, lengths: Term | None) -> Term:
    """`[steps, batch, size]` with each sequence reversed within its length."""
    if lengths is None:
        return x.flip(0)
    steps, ends = g.arange(x.shape[0], 0, 2), g.typed(lengths.astype(INT64), x.shape[1:2])
    rows = g.where(steps < ends, ends - 1 - steps, steps) * x.shape[1] + g.arange(x.shape[1])
    return g.take(x.reshape([x.shape[0] * x.shape[1], x.shape[2]]), rows, 0)


@op_rule("_cell_scan")
def _cell_scan(
    g: Builder, x: Term, state: Any, weights: list[Term], lengths: Any, kind: str, reverse: bool, time_major: bool
) -> Any:
    """Paddle's op runs backward only as the second of two directions, so the input is reversed instead."""
    need(len(weights) == 4 and is_fixed(weights[0].shape + weights[1].shape))
    x, hidden = x if time_major else x.transpose([1, 0, 2]), weights[1].shape[1]
    x, shape = _backward(g, x, lengths) if reverse else x, (1, x.shape[1], hidden)
    starts = [each.expand(shape) for each in state or [g.term(0, x.dtype)] * (1 + (kind == "lstm"))]
    like = [
        Type((x.shape[0], *shape[1:]), x.dtype),
        Type([0], UINT8),
        [Type(shape, x.dtype)] * len(starts),
        Type([0], UINT8),
    ]
    sizes = {"input_size": weights[0].shape[1], "hidden_size": hidden}
    operands = x, starts, weights, lengths and lengths.astype(INT32), g.full([0], 0, UINT8)
    outputs, _, ends, _ = g.op("rnn", *operands, mode=_CELLS[kind], is_test=True, like=like, **sizes)
    outputs = _backward(g, outputs, lengths) if reverse else outputs
    return [outputs if time_major else outputs.transpose([1, 0, 2]), *(each.squeeze(0) for each in ends)]


@op_rule("unfold")
def _unfold(g: Builder, x: Term, kernel_sizes: Any, strides: Any, paddings: Any, dilations: Any) -> Term:
    kernel, strides, dilations = ((ints(g, each) * 2)[:2] for each in (kernel_sizes, strides, dilations))
    edges = ints(g, paddings)
    edges *= 4 // len(edges)
    reaches = [gap * (taps - 1) + 1 for gap, taps in zip(dilations, kernel)]
    counts = [(x.shape[2 + i] + edges[i] + edges[2 + i] - reaches[i]) // strides[i] + 1 for i in range(2)]
    like = Type((x.shape[0], x.shape[1] * math.prod(kernel), math.prod(counts)), x.dtype)
    return g.op("unfold", x, kernel_sizes=kernel, strides=strides, paddings=edges, dilations=dilations, like=like)


@op_rule("temporal_shift")
def _temporal_shift(g: Builder, x: Term, seg_num: int, shift_ratio: float, data_format: str) -> Term:
    return g.op("temporal_shift", x, seg_num=seg_num, shift_ratio=shift_ratio, data_format=data_format)


@op_rule("_fractional_pool")
def _fractional_pool(g: Builder, x: Term, u: Any, rank: int, output_size: Any, kernel_size: Any) -> Any:
    counts = per_axis(output_size, rank, "output_size")
    kernel = [0] * rank if kernel_size is None else per_axis(kernel_size, rank, "kernel_size")
    like = [Type((*x.shape[:2], *counts), dtype) for dtype in (x.dtype, INT32)]
    options = {"output_size": counts, "kernel_size": kernel, "random_u": number(u), "return_mask": True}
    return tuple(g.op(f"fractional_max_pool{rank}d", x, like=like, **options))


@op_rule("stft")
def _stft(g: Builder, x: Term, window: Any, **options: Any) -> Term:
    """Frames, then a transform of each. Paddle's own op has neither centring nor a choice of window length."""
    length = options["n_fft"]
    hop, width = options["hop_length"] or length // 4, options["win_length"] or length
    is_real = x.dtype.kind == "f"
    need(is_real or (x.dtype.kind == "c" and not options["onesided"]))
    need(window is None or np.can_cast(window.dtype, x.dtype))
    window = g.full([width], 1, x.dtype) if window is None else window.astype(x.dtype).expand([width])
    window = padded(g, window, g.term(0, x.dtype), 0, (length - width) // 2, (length - width + 1) // 2)
    rows = x.unsqueeze(*range(3 - x.ndim))
    if options["center"]:
        rows = pad(g, rows, [(0, 0), (0, 0), (length // 2,) * 2], options["pad_mode"], 0.0)
    count, is_halved = (rows.shape[-1] - length) // hop + 1, is_real and options["onesided"] is not False
    frames = g.take(rows, g.arange(length, 0, 2) + g.arange(count) * hop, 2) * window.unsqueeze(1)
    like = Type(
        (*rows.shape[:2], length // 2 + 1 if is_halved else length, count), np.result_type(x.dtype, "complex64")
    )
    scaling = "ortho" if options["normalized"] else "backward"
    name, sides = ("fft_r2c", {"onesided": is_halved}) if is_real else ("fft_c2c", {})
    spectrum = g.op(name, frames, axes=[2], normalization=scaling, forward=True, like=like, **sides)
    return spectrum.squeeze(*range(3 - x.ndim))


@call_rule("text.viterbi_decode")
def _viterbi(
    g: Builder, potentials: Term, transition_params: Term, lengths: Term, include_bos_eos_tag: bool
) -> Any:
    operands = potentials, transition_params, lengths.astype(INT64)
    like = [Type(lengths.shape, potentials.dtype), Type((*lengths.shape, None), INT64)]
    return tuple(g.op("viterbi_decode", *operands, include_bos_eos_tag=include_bos_eos_tag, like=like))
