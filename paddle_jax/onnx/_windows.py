"""Rules for what works on the spatial axes: convolution, pooling, resizing, padding and rearranging."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import ml_dtypes
import numpy as np

from .._core import dtypes
from ..nn.functional.convolution import parse_padding, per_axis
from ._elementwise import scalar
from ._graph import Graph, Size, Term, Unsupported, fixed, known
from ._table import rule

Edges = Sequence[tuple[Any, Any]]


def is_last(data_format: str | None) -> bool:
    return data_format is not None and len(data_format) > 2 and data_format.upper().endswith("C")


def channels_first(x: Term, data_format: str | None, compute: Callable[[Term], Term]) -> Term:
    """ONNX has one layout."""
    return compute(x.moveaxis(-1, 1)).moveaxis(1, -1) if is_last(data_format) else compute(x)


def _flat(edges: Edges) -> list[Any]:
    return [edge[side] for side in (0, 1) for edge in edges]


def _padded(g: Graph, x: Term, edges: Edges, value: Any = None, mode: str = "constant") -> Term:
    """`x` with `edges` around its last axes."""
    edges = [(0, 0)] * (x.ndim - len(edges)) + list(edges)
    shape = [-1 if n < 0 or Term in map(type, edge) else n + sum(edge) for n, edge in zip(x.shape, edges)]
    return g.Pad(x, _flat(edges), value, mode=mode, shape=shape)  # type: ignore[no-any-return]


def _each(sizes: Any, x: Term, least: int = 1) -> tuple[int, ...]:
    return per_axis(fixed(sizes), x.ndim - 2, "a size of the window", least)


def _same_edges(x: Term, kernel: Sequence[int], strides: Sequence[int]) -> list[tuple[Any, Any]]:
    """The padding "SAME" for a channels-first `x`. It is computed in the graph where it depends on the input."""
    totals: list[Any] = []
    for axis, (k, s) in enumerate(zip(kernel, strides), 2):
        total = k - 1 - (0 if s == 1 else (x.size(axis) - 1) % s)
        totals.append(x.graph.Max(total, 0) if isinstance(total, Term) else max(total, 0))
    return [(total // 2, total - total // 2) for total in totals]


def _is_fixed(edges: Edges) -> bool:
    return Term not in map(type, _flat(edges))


def _biased(x: Term, weight: Term, bias: Term | None, channels: int) -> list[Any]:
    if bias is None:
        return [x, weight]
    return [
        x,
        weight,
        bias.reshape([-1]) if math.prod(bias.shape) == channels else bias.reshape([1]).expand([channels]),
    ]


@rule("F.conv1d F.conv2d F.conv3d")
def _conv(
    g: Graph,
    x: Term,
    weight: Term,
    bias: Any,
    /,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: int,
    data_format: str,
) -> Term:
    def compute(x: Term) -> Any:
        strides, spacing, kernel = _each(stride, x), _each(dilation, x), weight.shape[2:]
        edges = parse_padding(fixed(padding), x.ndim - 2, is_last(data_format))
        if edges is None:
            edges, spacing = _same_edges(x, kernel, strides), _each(1, x)
        if not _is_fixed(edges):
            x, edges = _padded(g, x, edges), [(0, 0)] * len(edges)
        inputs = _biased(x, weight, bias, weight.shape[0])
        return g.Conv(
            *inputs, kernel_shape=kernel, strides=strides, pads=_flat(edges), dilations=spacing, group=groups
        )

    return channels_first(x, data_format, compute)


@rule("F.conv1d_transpose F.conv2d_transpose F.conv3d_transpose")
def _conv_transpose(
    g: Graph, x: Term, weight: Term, bias: Any, /, stride: Any, padding: Any, output_padding: Any, dilation: Any,
    groups: int, output_size: Any, data_format: str,
) -> Term:  # fmt: skip
    def compute(x: Term) -> Any:
        strides, spacing, kernel = _each(stride, x), _each(dilation, x), weight.shape[2:]
        edges, extra = parse_padding(fixed(padding), x.ndim - 2, is_last(data_format)), _each(output_padding, x, 0)
        if edges is None:
            edges, spacing = _same_edges(x, kernel, strides), _each(1, x)
        if not _is_fixed(edges):
            raise Unsupported('with padding="SAME" and a stride, on unknown sizes')
        if output_size is not None:
            extra = tuple(each - 1 for each in strides)
        window = {"strides": strides, "pads": _flat(edges), "dilations": spacing, "output_padding": extra}
        y = g.ConvTranspose(*_biased(x, weight, bias, weight.shape[1] * groups), group=groups, **window)
        wanted = [] if output_size is None else g.ints(output_size)
        for axis, size in enumerate(wanted * len(kernel) if len(wanted) == 1 else wanted, 2):
            y = y.cut(axis, 0, size)
        return y

    return channels_first(x, data_format, compute)


def _overhangs(x: Term, kernel: Sequence[int], strides: Sequence[int], edges: Edges, ceil_mode: bool) -> list[int]:
    """The further padding at the end of each axis that stands for `ceil_mode`, whose meaning differs in ONNX."""
    if not ceil_mode:
        return [0] * len(kernel)
    axes = zip(x.shape[2:], kernel, strides, edges)
    return [s - 1 if n < 0 else (k - n - sum(edge)) % s for n, k, s, edge in axes]


@rule("F.max_pool1d F.max_pool2d F.max_pool3d", exclusive=None)
@rule("F.avg_pool1d F.avg_pool2d F.avg_pool3d")
def _pool(
    g: Graph, x: Term, /, kernel_size: Any, stride: Any, padding: Any, ceil_mode: bool, exclusive: bool | None,
    divisor_override: float | None = None, data_format: str | None = None, return_mask: bool = False,
) -> Any:  # fmt: skip
    def compute(x: Term) -> Any:
        kernel = _each(kernel_size, x)
        strides = kernel if stride is None else _each(stride, x)
        edges = parse_padding(fixed(padding), x.ndim - 2, is_last(data_format)) or _same_edges(x, kernel, strides)
        if _is_fixed(edges):  # a kernel that sticks out covers the whole axis
            kernel = tuple(k if n < 0 else min(k, n + sum(e)) for k, n, e in zip(kernel, x.shape[2:], edges))
        more = _overhangs(x, kernel, strides, edges, ceil_mode)
        whole = [(low, high + extra) for (low, high), extra in zip(edges, more)]
        window = {"kernel_shape": kernel, "strides": strides}
        is_native = _is_fixed(whole) and all(max(edge) < k for edge, k in zip(whole, kernel))
        if return_mask:
            if not is_native:
                raise Unsupported("with return_mask and a window that may miss the input")
            values, positions = g.MaxPool(x, pads=_flat(whole), outputs=2, **window)
            return values, (positions % math.prod(x.sizes()[2:])).astype(dtypes.INT32)  # type: ignore[arg-type]
        if exclusive is None:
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

    pooled = channels_first(x, data_format, compute)
    return pooled if divisor_override is None else pooled * (math.prod(_each(kernel_size, x)) / divisor_override)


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


@rule("F.adaptive_avg_pool1d F.adaptive_avg_pool2d F.adaptive_avg_pool3d", kind="Average")
@rule("F.adaptive_max_pool1d F.adaptive_max_pool2d F.adaptive_max_pool3d", kind="Max")
def _adaptive_pool(g: Graph, x: Term, output_size: Any, /, kind: str, data_format: str | None = None) -> Term:
    def compute(x: Term) -> Any:
        given = output_size if isinstance(output_size, list | tuple) else g.ints(output_size)
        given = list(given) * (x.ndim - 2) if len(given) == 1 else given
        counts = {axis: g.ints(each)[0] for axis, each in enumerate(given, 2) if each is not None}
        wanted = known([counts.get(axis, x.shape[axis]) for axis in range(2, x.ndim)])
        if set(wanted) == {1}:
            return g.node(f"Global{kind}Pool", x)
        if all(min(n, m) > 0 and n % m == 0 for n, m in zip(x.shape[2:], wanted)):
            kernel = [n // m for n, m in zip(x.shape[2:], wanted)]
            return g.node(f"{kind}Pool", x, kernel_shape=kernel, strides=kernel)
        return functools.reduce(functools.partial(_adaptive_axis, g, kind), counts.items(), x)

    return channels_first(x, data_format, compute)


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


@rule("F.interpolate F.upsample")
def _interpolate(
    g: Graph, x: Term, /, size: Any, scale_factor: Any, mode: str, align_corners: bool, align_mode: Any,
    data_format: str | None, recompute_scale_factor: bool | None = None,
) -> Term:  # fmt: skip
    if align_mode is None or isinstance(align_mode, bool):  # PyTorch's order of positional arguments
        if data_format is True:
            raise Unsupported("with the argument `antialias`")
        recompute_scale_factor, align_mode, data_format = align_mode, 0, data_format or None
    mode, rank = mode.lower(), x.ndim - 2

    def scaled(n: Size, scale: float) -> Size:
        return (n.astype(dtypes.FLOAT64) * scale).astype(dtypes.INT64) if isinstance(n, Term) else int(n * scale)

    def compute(x: Term) -> Any:
        scales = None if scale_factor is None else np.broadcast_to(np.ravel(fixed(scale_factor)), rank).tolist()
        sizes = g.ints(size) if scales is None else list(map(scaled, x.sizes()[2:], scales))
        sizes, scales = sizes * (rank // len(sizes)), None if recompute_scale_factor else scales
        shape = (*x.shape[:2], *known(sizes))
        if mode == "area":
            return _adaptive_pool(g, x, sizes, "Average")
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


@rule("F.pad F.zeropad2d")
def _pad(
    g: Graph,
    x: Term,
    pad: Any,
    /,
    data_format: Any,
    mode: str = "constant",
    value: Any = 0,
    pad_from_left_axis: bool = True,
) -> Term:
    flat = g.ints(pad)
    pairs = list(zip(flat[::2], flat[1::2]))
    edges = pairs if len(pairs) == x.ndim and pad_from_left_axis else pairs[::-1]
    if len(pairs) == x.ndim - 2 and is_last(data_format):
        edges = [*edges, (0, 0)]
    if mode != "circular":
        filling = scalar(g, value, x.dtype) if mode == "constant" else None
        return _padded(g, x, edges, filling, {"replicate": "edge"}.get(mode, mode))
    for axis, (low, high) in enumerate(edges, x.ndim - len(edges)):
        x = g.Gather(x, g.count(x.size(axis) + high, -low) % x.size(axis), axis=axis)
    return x


@rule("F.pixel_shuffle")
def _pixel_shuffle(g: Graph, x: Term, factor: int, /, data_format: str) -> Term:
    return channels_first(x, data_format, lambda x: g.DepthToSpace(x, blocksize=factor, mode="CRD"))


@rule("F.pixel_unshuffle")
def _pixel_unshuffle(g: Graph, x: Term, factor: int, /, data_format: str) -> Term:
    return channels_first(x, data_format, lambda x: _shuffled(g.SpaceToDepth(x, blocksize=factor), factor**2))


def _shuffled(x: Term, groups: int) -> Term:
    return x.reshape([0, groups, x.size(1) // groups, -1]).transpose([0, 2, 1, 3]).reshape(x.sizes())


@rule("F.channel_shuffle")
def _channel_shuffle(g: Graph, x: Term, groups: int, /, data_format: str) -> Term:
    return channels_first(x, data_format, lambda x: _shuffled(x, groups))


@rule("F.unfold")
def _unfold(g: Graph, x: Term, kernel_sizes: Any, /, strides: Any, paddings: Any, dilations: Any) -> Term:
    flat = g.ints(paddings)
    flat *= 4 // len(flat)
    x, kernel = _padded(g, x, list(zip(flat[:2], flat[2:]))), _each(kernel_sizes, x)
    channels = x.size(1)
    for axis, k, s, d in zip((2, 4), kernel, _each(strides, x), _each(dilations, x)):
        starts = g.count((x.size(axis) - d * (k - 1) - 1) // s + 1) * s
        x = g.Gather(x, starts + np.arange(k)[:, None] * d, axis=axis)
    return x.transpose([0, 1, 2, 4, 3, 5]).reshape([0, channels * math.prod(kernel), -1])


@rule("F.grid_sample")
def _grid_sample(g: Graph, x: Term, grid: Term, /, mode: str, padding_mode: str, align_corners: bool) -> Any:
    return g.GridSample(x, grid, mode=mode, padding_mode=padding_mode, align_corners=int(align_corners))


@rule("F.affine_grid")
def _affine_grid(g: Graph, theta: Term, out_shape: Any, /, align_corners: bool) -> Any:
    sizes, grid = g.ints(out_shape)[2:], g.Gather(theta, np.int64(-1), axis=2)
    spatial = range(1, len(sizes) + 1)
    grid = grid.unsqueeze(*spatial)
    for axis, size in enumerate(sizes, 1):
        steps, n = g.count(size).astype(theta.dtype) * 2, g.term(size, theta.dtype)
        points = (steps / g.Max(n - 1, 1) if align_corners else (steps + 1) / n) - 1
        column = g.Gather(theta, np.int64(len(sizes) - axis), axis=2).unsqueeze(*spatial)
        grid = grid + column * points.reshape([-1] + [1] * (len(sizes) - axis + 1))
    return grid
