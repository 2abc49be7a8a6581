"""Rules for what works on the spatial axes: convolution, pooling, resizing and padding."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np

from .._core import dtypes
from ._graph import Graph, Size, Term, Unsupported, known
from ._table import rule

Edges = Sequence[tuple[Any, Any]]


def channels_first(x: Term, data_format: str, compute: Callable[[Term], Term]) -> Term:
    """ONNX has one layout."""
    return compute(x.moveaxis(-1, 1)).moveaxis(1, -1) if data_format.endswith("C") else compute(x)


def _flat(edges: Edges) -> list[Any]:
    return [edge[side] for side in (0, 1) for edge in edges]


def _padded(g: Graph, x: Term, edges: Edges, value: Any = None, mode: str = "constant") -> Term:
    """`x` with `edges` around its last axes."""
    edges = [(0, 0)] * (x.ndim - len(edges)) + list(edges)
    shape = [-1 if n < 0 or Term in map(type, edge) else n + sum(edge) for n, edge in zip(x.shape, edges)]
    return g.Pad(x, _flat(edges), value, mode=mode, shape=shape)  # type: ignore[no-any-return]


def _edges(
    x: Term, kernel: Sequence[int], strides: Sequence[int], paddings: Sequence[int], padding_algorithm: str = ""
) -> Edges:
    """The padding of a channels-first `x`. "SAME" is computed in the graph where it depends on the input."""
    if padding_algorithm != "SAME":
        return list(
            zip(paddings, paddings) if len(paddings) == len(kernel) else zip(paddings[::2], paddings[1::2])
        )
    totals: list[Any] = []
    for axis, (k, s) in enumerate(zip(kernel, strides), 2):
        total = k - 1 - (0 if s == 1 else (x.size(axis) - 1) % s)
        totals.append(x.graph.Max(total, 0) if isinstance(total, Term) else max(total, 0))
    return [(total // 2, total - total // 2) for total in totals]


def _is_fixed(edges: Edges) -> bool:
    return Term not in map(type, _flat(edges))


def _convolved(g: Graph, kind: str, x: Term, weight: Term, **attributes: Any) -> Term:
    result: Term = g.node(kind, x, weight, **attributes)
    result.biased = lambda bias: g.node(kind, x, weight, bias, **attributes)
    return result


def with_bias(g: Graph, x: Term, y: Term) -> Any:
    """`x + y`. A constant for each channel goes into the convolution that gives `x`, if it alone reads that."""
    if x.biased is None or y.data is None or y.shape != (1, x.shape[1], *[1] * (x.ndim - 2)):
        return x + y
    return x.biased(y.reshape([-1]))


@rule("conv2d depthwise_conv2d conv3d")
def _conv(
    g: Graph, x: Term, weight: Term, strides: Any, dilations: Any, groups: int, data_format: str, **padding: Any
) -> Term:
    def compute(x: Term) -> Any:
        kernel = weight.shape[2:]
        edges = _edges(x, kernel, strides, **padding)
        if not _is_fixed(edges):
            x, edges = _padded(g, x, edges), [(0, 0)] * len(edges)
        window = {"strides": strides, "pads": _flat(edges), "dilations": dilations}
        window |= {} if -1 in kernel else {"kernel_shape": kernel}
        return _convolved(g, "Conv", x, weight, group=groups, **window)

    return channels_first(x, data_format, compute)


@rule("conv2d_transpose conv3d_transpose")
def _conv_transpose(
    g: Graph, x: Term, weight: Term, output_size: Any, strides: Any, output_padding: Any, dilations: Any,
    groups: int, data_format: str, **padding: Any,
) -> Term:  # fmt: skip
    def compute(x: Term) -> Any:
        edges = _edges(x, weight.shape[2:], strides, **padding)
        if not _is_fixed(edges):
            raise Unsupported('with padding="SAME" and a stride, on unknown sizes')
        extra = [each - 1 for each in strides] if output_size else output_padding or [0] * len(strides)
        window = {"strides": strides, "pads": _flat(edges), "dilations": dilations, "output_padding": extra}
        y = _convolved(g, "ConvTranspose", x, weight, group=groups, **window)
        for axis, size in enumerate(output_size, 2):
            y = y.cut(axis, 0, size)
        return y

    return channels_first(x, data_format, compute)


def _overhangs(x: Term, kernel: Sequence[int], strides: Sequence[int], edges: Edges, ceil_mode: bool) -> list[int]:
    """The further padding at the end of each axis that stands for `ceil_mode`, whose meaning differs in ONNX."""
    if not ceil_mode:
        return [0] * len(kernel)
    axes = zip(x.shape[2:], kernel, strides, edges)
    return [s - 1 if n < 0 else (k - n - sum(edge)) % s for n, k, s, edge in axes]


def _sliding_pool(
    g: Graph, x: Term, kind: str, kernel: Any, strides: Any, ceil_mode: bool, exclusive: bool, **padding: Any
) -> Any:
    edges = _edges(x, kernel, strides, **padding)
    if _is_fixed(edges):  # a kernel that sticks out covers the whole axis
        kernel = tuple(k if n < 0 else min(k, n + sum(e)) for k, n, e in zip(kernel, x.shape[2:], edges))
    more = _overhangs(x, kernel, strides, edges, ceil_mode)
    whole = [(low, high + extra) for (low, high), extra in zip(edges, more)]
    window = {"kernel_shape": kernel, "strides": strides}
    is_native = _is_fixed(whole) and all(max(edge) < k for edge, k in zip(whole, kernel))
    if kind == "mask":
        if not is_native:
            raise Unsupported("with return_mask and a window that may miss the input")
        values, positions = g.MaxPool(x, pads=_flat(whole), outputs=2, **window)
        return values, positions % math.prod(x.sizes()[2:])  # type: ignore[arg-type]
    if kind == "max":
        if is_native:
            return g.MaxPool(x, pads=_flat(whole), **window)
        return g.MaxPool(_padded(g, x, whole, ml_dtypes.finfo(x.dtype).min), **window)
    if is_native and (exclusive or (all(low == high for low, high in whole) and not any(more))):
        return g.AveragePool(x, pads=_flat(whole), count_include_pad=int(not exclusive), **window)
    counted = g.constant(1, x.dtype).expand([1, 1, *x.sizes()[2:]])
    if not exclusive:  # Paddle counts as much padding after the input as there is before it
        counted = _padded(g, counted, [(low, low) for low, _ in edges], 1)
    rest = whole if exclusive else [(0, high - low) for low, high in whole]
    return g.AveragePool(_padded(g, x, whole), **window) / g.AveragePool(_padded(g, counted, rest), **window)


def _adaptive_axis(g: Graph, kind: str, x: Term, axis_and_count: tuple[int, Size]) -> Any:
    axis, count = axis_and_count
    size, outputs = x.size(axis), g.count(count).unsqueeze(1)
    starts, stops = outputs * size / count, ((outputs + 1) * size + (count - 1)) / count
    if kind == "Max":  # a short window repeats its last element
        longest = (stops - starts).reduce("Max", [0, 1])
        return g.Gather(x, g.Min(starts + g.count(longest), stops - 1), axis=axis).reduce("Max", [axis + 1])
    weights = g.And(g.count(size) >= starts, g.count(size) < stops).astype(x.dtype) / (stops - starts).astype(
        x.dtype
    )
    return (x.moveaxis(axis, -1) @ weights.transpose([1, 0])).moveaxis(-1, axis)


def _adaptive_pool(g: Graph, x: Term, kind: str, counts: Sequence[Size]) -> Any:
    wanted = known(counts)
    if set(wanted) == {1}:
        return g.node(f"Global{kind}Pool", x)
    if all(min(n, m) > 0 and n % m == 0 for n, m in zip(x.shape[2:], wanted)):
        kernel = [n // m for n, m in zip(x.shape[2:], wanted)]
        return g.node(f"{kind}Pool", x, kernel_shape=kernel, strides=kernel)
    changed = [(axis, n) for axis, n in enumerate(counts, 2) if wanted[axis - 2] < 0 or n != x.shape[axis]]
    return functools.reduce(functools.partial(_adaptive_axis, g, kind), changed, x)


@rule("pool2d pool3d")
@rule("max_pool2d_with_index max_pool3d_with_index", pooling_type="mask", data_format="NCHW", exclusive=True)
def _pool(
    g: Graph, x: Term, kernel_size: list[Size], pooling_type: str, adaptive: bool, global_pooling: bool,
    data_format: str, **window: Any,
) -> Any:  # fmt: skip
    def compute(x: Term) -> Any:
        if not adaptive and not global_pooling:
            return _sliding_pool(g, x, pooling_type, kernel_size, **window)
        if pooling_type == "mask":
            raise Unsupported("with return_mask")
        counts = [1] * len(kernel_size) if global_pooling else kernel_size
        return _adaptive_pool(g, x, "Max" if pooling_type == "max" else "Average", counts)

    return channels_first(x, data_format, compute)


def _scaled(n: Size, scale: float) -> Size:
    return (n.astype(dtypes.FLOAT64) * scale).astype(dtypes.INT64) if isinstance(n, Term) else int(n * scale)


def _nearest(g: Graph, x: Term, sizes: Sequence[Size], scales: Sequence[float] | None) -> Term:
    """By gathering, since Resize rounds the positions of some pixels the other way."""
    for axis, wanted in enumerate(sizes, 2):
        size = x.size(axis)
        step = (
            g.term(size, dtypes.FLOAT32) / g.term(wanted, dtypes.FLOAT32)
            if scales is None
            else 1 / scales[axis - 2]
        )
        sources = (g.count(wanted).astype(dtypes.FLOAT32) * step).astype(dtypes.INT64)
        x = g.Gather(x, g.Min(sources, size - 1), axis=axis)
    return x


@rule("nearest_interp linear_interp bilinear_interp bicubic_interp trilinear_interp")
def _interpolate(
    g: Graph, x: Term, size: Any, *unused: None, scale: list[float], interp_method: str, align_corners: bool,
    align_mode: int, data_format: str, out_d: int, out_h: int, out_w: int,
) -> Term:  # fmt: skip
    mode, rank, scales = interp_method, x.ndim - 2, scale or None

    def compute(x: Term) -> Any:
        given = [out_d, out_h, out_w][-rank:] if size is None else size
        sizes = g.ints(given) if scales is None else list(map(_scaled, x.sizes()[2:], scales))
        shape = (*x.shape[:2], *known(sizes))
        if mode == "nearest" and (scales is None or not all(math.log2(each).is_integer() for each in scales)):
            return _nearest(g, x, sizes, scales)
        if align_corners or mode == "nearest" or (align_mode == 1 and mode != "bicubic"):
            positions = "align_corners" if align_corners else "asymmetric"
        else:
            positions = "pytorch_half_pixel" if rank == 2 else "half_pixel"
        kind = {"nearest": "nearest", "bicubic": "cubic"}.get(mode, "linear")
        target = (
            [None, x.sizes()[:2] + sizes]
            if scales is None or align_corners
            else [np.array([1, 1, *scales], np.float32)]
        )
        options = {"mode": kind, "coordinate_transformation_mode": positions, "nearest_mode": "floor"}
        return g.Resize(x, None, *target, shape=shape, **options)

    return channels_first(x, data_format, compute)


@rule("pad")
def pad(g: Graph, x: Term, value: Any, paddings: list[int]) -> Term:
    return _padded(g, x, list(zip(paddings[::2], paddings[1::2])), g.term(value, x.dtype))


@rule("pad3d")
def _pad_from_inside(g: Graph, x: Term, flat: list[Size], mode: str, data_format: str) -> Term:
    edges = [*list(zip(flat[::2], flat[1::2]))[::-1], *[(0, 0)] * data_format.endswith("C")]
    if mode != "circular":
        return _padded(g, x, edges, None, mode.replace("replicate", "edge"))
    for axis, (low, high) in enumerate(edges, x.ndim - len(edges)):
        if (low, high) != (0, 0):
            x = g.Gather(x, g.count(x.size(axis) + high, -low) % x.size(axis), axis=axis)
    return x


@rule("pixel_shuffle")
def _pixel_shuffle(g: Graph, x: Term, upscale_factor: int, data_format: str) -> Term:
    return channels_first(x, data_format, lambda x: g.DepthToSpace(x, blocksize=upscale_factor, mode="CRD"))


@rule("unfold")
def _unfold(g: Graph, x: Term, kernel_sizes: Any, strides: Any, paddings: Any, dilations: Any) -> Term:
    x, channels = _padded(g, x, list(zip(paddings[:2], paddings[2:]))), x.size(1)
    for axis, k, s, d in zip((2, 4), kernel_sizes, strides, dilations):
        starts = g.count((x.size(axis) - d * (k - 1) - 1) // s + 1) * s
        x = g.Gather(x, starts + np.arange(k)[:, None] * d, axis=axis)
    return x.transpose([0, 1, 2, 4, 3, 5]).reshape([0, channels * math.prod(kernel_sizes), -1])


@rule("temporal_shift")
def _temporal_shift(g: Graph, x: Term, seg_num: int, shift_ratio: float, data_format: str) -> Term:
    """Some channels come from the frame before, and as many from the frame after."""

    def compute(x: Term) -> Term:
        first, second = (_scaled(x.size(1), shift_ratio * each) for each in (1, 2))
        clips = _padded(g, x.reshape([-1, seg_num, *x.sizes()[1:]]), [(1, 1), (0, 0), (0, 0), (0, 0)])
        groups = (0, 0, first), (2, first, second), (1, second, x.size(1))
        parts = [clips.cut(1, frame, frame + seg_num).cut(2, start, stop) for frame, start, stop in groups]
        return g.Concat(*parts, axis=2).reshape(x.sizes())  # type: ignore[no-any-return]

    return channels_first(x, data_format, compute)


@rule("grid_sample")
def _grid_sample(g: Graph, x: Term, grid: Term, mode: str, padding_mode: str, align_corners: bool) -> Any:
    return g.GridSample(x, grid, mode=mode, padding_mode=padding_mode, align_corners=int(align_corners))
