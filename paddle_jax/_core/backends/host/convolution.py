"""NumPy rules for convolutions and their gradients: patches times a matrix, a block of pixels at a time.

Images are stored channels-last whatever their axes say, and NumPy's strides carry that from op to op. In this file
an image is `[batch, *space, channels]` and a kernel `[out, *taps, in / groups]`.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from ...ir.routine import Instruction
from . import threads
from .native import loops, products
from .rules import Form, rule, widened
from .structure import pad
from .threads import Block

# The patches of one block, in elements. BLAS lays the kernel out anew for each, so it has many pixels at any rate.
_PATCH_ELEMENTS, _FEWEST_PIXELS = 1 << 17, 256
_PRODUCTS_FOR_A_THREAD = 1 << 22
# How much more a product costs in a depthwise convolution than in BLAS.
_DEPTHWISE_COST = 8
_FEW_CHANNELS = 8
_LARGE_IMAGE = 1 << 15


class _Window(NamedTuple):
    """Along each spatial axis: how many positions and taps there are, and how far apart."""

    steps: Sequence[int]
    taps: Sequence[int]
    strides: Sequence[int]
    dilation: Sequence[int]

    def spans(self) -> list[int]:
        return [(n - 1) * stride + (taps - 1) * gap + 1 for n, taps, stride, gap in zip(*self)]

    def over(self, image: Any) -> Any:
        """A view of the patches of an image that is padded already: `[batch, *steps, *taps, channels]`."""
        batch, *space, channel = image.strides
        moves = [by * pitch for each in (self.strides, self.dilation) for by, pitch in zip(each, space)]
        shape, strides = (len(image), *self.steps, *self.taps, image.shape[-1]), (batch, *moves, channel)
        if image.flags.c_contiguous and image.size and image.dtype.kind == "f":  # in a tenth of the time
            return np.ndarray(shape, image.dtype, image, 0, strides)
        return as_strided(image, shape, strides)


def framed(image: Any, before: Sequence[int], sizes: Sequence[int], fill: Any = 0) -> Any:
    """`image` within `sizes` pixels, `before` them from the start. It is cropped where it sticks out."""
    space = image.shape[1:-1]
    is_dense = image.flags.c_contiguous
    if is_dense and all(low <= 0 and size - low <= own for low, size, own in zip(before, sizes, space)):
        return image[:, *(slice(-low, size - low) for low, size in zip(before, sizes))]
    result = np.empty((len(image), *sizes, image.shape[-1]), image.dtype)
    inner, source = [slice(None)], [slice(None)]
    for low, size, own in zip(before, sizes, space):
        start = min(max(low, 0), size)
        stop = min(max(low + own, start), size)
        result[*inner, :start] = result[*inner, stop:] = fill
        inner.append(slice(start, stop))
        source.append(slice(start - low, stop - low) if stop > start else slice(0))
    if image.size >= _LARGE_IMAGE and loops.copy(image[*source], result[*inner]):
        return result
    # NumPy's inner loop would be over the channels, however few.
    for channel in range(image.shape[-1]) if image.shape[-1] <= _FEW_CHANNELS and not is_dense else [...]:
        result[*inner, channel] = image[*source, channel]
    return result


def _pixel_blocks(pixels: Sequence[int], patch: int, products: int) -> tuple[list[Block], int]:
    """Blocks of `[batch, *steps]`, and how many threads they are worth. A pixel takes so many `products`."""
    count = math.prod(pixels)
    helpers = max(1, min(threads.count(), count * products // _PRODUCTS_FOR_A_THREAD))
    limit = min(max(_FEWEST_PIXELS, _PATCH_ELEMENTS // patch), math.ceil(count / helpers))
    return threads.blocks(pixels, limit), helpers


def _copied(patches: Any) -> Any:
    """Contiguous patches. NumPy copies each run of adjacent taps twice as fast if it is one element."""
    if patches.flags.c_contiguous:
        return patches
    if patches.strides[-2:] != (patches.shape[-1] * patches.itemsize, patches.itemsize):
        return np.ascontiguousarray(patches)
    runs = patches.reshape(*patches.shape[:-2], -1)
    return runs.view(f"V{runs.shape[-1] * runs.itemsize}").copy().view(patches.dtype)


def _by_group(patches: Any, groups: int, patch: int) -> Any:
    """`[groups, pixels, patch]`, for BLAS."""
    if groups == 1:
        return _copied(patches).reshape(1, -1, patch)
    apart = np.moveaxis(patches.reshape(*patches.shape[:-1], groups, -1), -2, 0)
    return np.ascontiguousarray(apart).reshape(groups, -1, patch)


def _columns(pixels: Any, groups: int) -> Any:
    """A view of contiguous pixels as `[groups, pixels, channels / groups]`."""
    return pixels.reshape(-1, groups, pixels.shape[-1] // groups).swapaxes(0, 1)


def _lines(patches: Any, rank: int) -> Any:
    """`[lines, *taps, line]`, in which a line is a row of pixels if they are adjacent, and else one pixel."""
    row = patches.ndim - rank - 2
    if patches.strides[row] != patches.strides[-1] * patches.shape[-1]:
        return patches
    return np.moveaxis(patches, row, -2).reshape(*patches.shape[:row], *patches.shape[row + 1 : -1], -1)


def _depthwise(patches: Any, kernel: Any, result: Any) -> None:
    rank, table = kernel.ndim - 2, np.ascontiguousarray(np.moveaxis(kernel[..., 0], 0, -1))
    taps, tiled = list(range(1, rank + 1)), {table.shape[-1]: table}

    def run(block: Block) -> None:
        lines, out = _lines(patches[block], rank), result[block]
        if (length := lines.shape[-1]) not in tiled:
            tiled[length] = np.tile(table, length // table.shape[-1])
        out[...] = np.einsum(lines, [..., *taps, 0], tiled[length], [*taps, 0], [..., 0]).reshape(out.shape)

    threads.each(run, *_pixel_blocks(result.shape[:-1], 2 * len(kernel), kernel.size * _DEPTHWISE_COST))


def _groups_first(x: Any, groups: int) -> Any:
    """A view in which the groups of the last axis are a first one."""
    return x.reshape(*x.shape[:-1], groups, -1).transpose(x.ndim - 1, *range(x.ndim - 1), x.ndim)


def _correlated_natively(patches: Any, kernel: Any, groups: int, result: Any) -> bool:
    rank = kernel.ndim - 2
    by_tap = kernel.transpose(*range(1, rank + 2), 0)
    if groups == 1:
        return products.multiply(patches, by_tap, result, products.Axes(0, rank + 1, rank + 1))
    if len(kernel) == groups and kernel.shape[-1] == 1:
        return products.multiply(patches, by_tap[..., 0, :], result, products.Axes(0, rank + 1, rank))
    left, right, out = (_groups_first(each, groups) for each in (patches, by_tap, result))
    return products.multiply(left, right, out, products.Axes(1, rank + 1, rank + 1))


def _native_weight_gradient(patches: Any, y: Any, groups: int) -> Any:
    """None if NumPy should compute it."""
    rank, channels = y.ndim - 2, patches.shape[-1] // groups
    taps, pixels, last = range(rank + 1, 2 * rank + 1), range(rank + 1), 2 * rank + 1
    out = np.empty((*patches.shape[rank + 1 : -1], channels, y.shape[-1]), y.dtype)
    left = patches.transpose(*taps, last, *pixels)
    if groups == 1:
        is_done = products.multiply(left, y, out, products.Axes(0, rank + 1, rank + 1))
    elif y.shape[-1] == groups and channels == 1:
        left = patches.transpose(*taps, *pixels, last)
        is_done = products.multiply(left, y, out[..., 0, :], products.Axes(0, rank, rank + 1))
    else:
        left = np.moveaxis(left.reshape(*left.shape[:rank], groups, channels, *y.shape[:-1]), rank, 0)
        right, parts = _groups_first(y, groups), _groups_first(out, groups)
        is_done = products.multiply(left, right, parts, products.Axes(1, rank + 1, rank + 1))
    return out.transpose(rank + 1, *range(rank + 1)) if is_done else None


def _correlate(patches: Any, kernel: Any, groups: int, result: Any) -> None:
    if _correlated_natively(patches, kernel, groups, result):
        return None
    if len(kernel) == groups > 1 == kernel.shape[-1]:
        return _depthwise(patches, kernel, result)
    patch = kernel[0].size
    stored = (
        kernel if np.moveaxis(kernel, 0, -1).flags.c_contiguous and groups == 1 else np.ascontiguousarray(kernel)
    )
    matrices = stored.reshape(groups, -1, patch).swapaxes(1, 2)

    def run(block: Block) -> None:
        rows, out = _by_group(patches[block], groups, patch), result[block]
        dense = out if out.flags.c_contiguous else np.empty(out.shape, out.dtype)
        np.matmul(rows, matrices, _columns(dense, groups))
        if dense is not out:
            out[...] = dense

    threads.each(run, *_pixel_blocks(result.shape[:-1], patch * groups, kernel.size))
    return None


def _output(x: Any, kernel: Any, window: _Window, before: Sequence[int], groups: int) -> Any:
    result = np.empty((len(x), *window.steps, len(kernel)), x.dtype)
    _correlate(window.over(framed(x, before, window.spans())), kernel, groups, result)
    return result


def _weight_gradient(x: Any, y: Any, window: _Window, before: Sequence[int], groups: int) -> Any:
    patches, rank = window.over(framed(x, before, window.spans())), len(window.taps)
    if (found := _native_weight_gradient(patches, y, groups)) is not None:
        return found
    shape = (y.shape[-1], *window.taps, x.shape[-1] // groups)
    patch, taps = math.prod(shape[1:]), list(range(1, rank + 1))

    def dense(block: Block) -> Any:
        columns = _columns(np.ascontiguousarray(y[block]), groups)
        return columns.swapaxes(1, 2) @ _by_group(patches[block], groups, patch)

    def depthwise(block: Block) -> Any:
        lines = _lines(patches[block], rank)
        outer = list(range(rank + 1, lines.ndim))
        weights = y[block].reshape(*lines.shape[: len(outer)], -1)
        sums = np.einsum(lines, [*outer, *taps, 0], weights, [*outer, 0], [*taps, 0])
        return sums.reshape(patch, -1, groups).sum(1).T

    def summed(blocks: Sequence[Block]) -> Any:
        parts = map(of_block, blocks)
        result = next(parts)
        for part in parts:
            result += part
        return result

    of_block: Callable[[Block], Any] = dense
    sizes = patch * groups, math.prod(shape)
    if shape[0] == groups > 1 == shape[-1]:
        of_block, sizes = depthwise, (2 * groups, math.prod(shape) * _DEPTHWISE_COST)
    blocks, helpers = _pixel_blocks(y.shape[:-1], *sizes)
    shares = min(len(blocks), helpers * max(1, min(4, len(blocks) // (4 * helpers))))
    first, *others = threads.each(summed, [blocks[i::shares] for i in range(shares)], helpers)
    return sum(others, first).reshape(shape)


def _unfolded_input_gradient(y: Any, kernel: Any, window: _Window) -> Any:
    """Where no two patches overlap, each is one product."""
    spans = window.spans()
    is_covered = spans == [n * taps for n, taps in zip(window.steps, window.taps)]
    padded = (np.empty if is_covered else np.zeros)((len(y), *spans, kernel.shape[-1]), y.dtype)
    patches, rank = window.over(padded), len(spans)
    if math.prod(window.taps) == 1:
        out = patches[..., *[0] * rank, :]
        if products.multiply(y, kernel[:, *[0] * rank], out, products.Axes(0, rank + 1, 1)):
            return padded
    matrix = np.ascontiguousarray(kernel).reshape(len(kernel), -1)

    def run(block: Block) -> None:
        rows, out = np.ascontiguousarray(y[block]).reshape(-1, len(matrix)), patches[block]
        if out.flags.c_contiguous:
            np.matmul(rows, matrix, out.reshape(len(rows), -1))
        else:
            out[...] = (rows @ matrix).reshape(out.shape)

    threads.each(run, *_pixel_blocks(y.shape[:-1], matrix.shape[1], matrix.size))
    return padded


class _Phase(NamedTuple):
    """Every stride-th pixel of one axis, the taps that reach them, and the first position that they are at."""

    pixels: slice
    length: int
    taps: range
    first: int


@functools.lru_cache(maxsize=1024)
def _phases(size: int, taps: int, stride: int, gap: int, before: int) -> list[_Phase]:
    found = []
    for start in range(min(stride, size)):
        reaching = [tap for tap in reversed(range(taps)) if (start + before - tap * gap) % stride == 0]
        first = (start + before - reaching[0] * gap) // stride if reaching else 0
        own = range(reaching[-1], taps, stride // math.gcd(gap, stride)) if reaching else range(0)
        found.append(_Phase(slice(start, None, stride), len(range(start, size, stride)), own, first))
    return found


def _input_gradient(
    y: Any, kernel: Any, window: _Window, before: Sequence[int], groups: int, sizes: Sequence[int]
) -> Any:
    """The pixels of each phase of the strides are a convolution of `y`, with some of the taps in reverse."""
    if groups == 1 and all((taps - 1) * gap < stride for _, taps, stride, gap in zip(*window)):
        return framed(_unfolded_input_gradient(y, kernel, window), [-low for low in before], sizes)
    axes = [_phases(*each) for each in zip(sizes, window.taps, window.strides, window.dilation, before)]
    gaps = [gap // math.gcd(gap, stride) for gap, stride in zip(window.dilation, window.strides)]
    starts = [min(each.first for each in phases) for phases in axes]
    stops = [
        max(each.first + each.length + max(len(each.taps) - 1, 0) * gap for each in phases)
        for phases, gap in zip(axes, gaps)
    ]
    padded = framed(y, [-start for start in starts], [stop - start for start, stop in zip(starts, stops)])
    result = np.empty((len(y), *sizes, kernel.shape[-1] * groups), y.dtype)
    # The kernel from outputs to inputs: `[in, *taps, out / groups]`.
    apart = kernel.reshape(groups, -1, *kernel.shape[1:])
    swapped = apart.swapaxes(1, -1).reshape(result.shape[-1], *window.taps, -1)
    for phase in itertools.product(*axes):
        pixels, counts, taps, firsts = zip(*phase)
        if not all(taps):
            result[:, *pixels] = 0
            continue
        mirrored = swapped[:, *(slice(each[-1], None, -each.step) for each in taps)]
        source = padded[:, *(slice(first - start, None) for first, start in zip(firsts, starts))]
        patches = _Window(counts, list(map(len, taps)), [1] * len(taps), gaps).over(source)
        _correlate(patches, mirrored, groups, result[:, *pixels])
    return result


def channels_last(x: Any) -> Any:
    return x.transpose(0, *range(2, x.ndim), 1)


def channels_first(x: Any) -> Any:
    return x.transpose(0, -1, *range(1, x.ndim - 1))


@rule("convolve", "convolve_input_gradient", "convolve_weight_gradient")
def _convolve(instruction: Instruction) -> Form:
    name, geometry, result = instruction.primitive.name, instruction.params["geometry"], instruction.results[0]
    before, groups = [low for low, _ in geometry.padding], geometry.groups
    space = result.shape[1:-1] if geometry.channels_last else result.shape[2:]

    def image(x: Any) -> Any:
        return widened(x if geometry.channels_last else channels_last(x))

    def restored(x: Any) -> Any:
        return (x if geometry.channels_last else channels_first(x)).astype(result.dtype, copy=False)

    def output(x: Any, weight: Any) -> Any:
        window = _Window(space, weight.shape[2:], geometry.strides, geometry.dilation)
        return restored(_output(image(x), widened(channels_last(weight)), window, before, groups))

    def input_gradient(y: Any, weight: Any) -> Any:
        y = image(y)
        window = _Window(y.shape[1:-1], weight.shape[2:], geometry.strides, geometry.dilation)
        return restored(_input_gradient(y, widened(channels_last(weight)), window, before, groups, space))

    def weight_gradient(x: Any, y: Any) -> Any:
        y = image(y)
        window = _Window(y.shape[1:-1], result.shape[2:], geometry.strides, geometry.dilation)
        return channels_first(_weight_gradient(image(x), y, window, before, groups)).astype(
            result.dtype, copy=False
        )

    return output if name == "convolve" else input_gradient if "input" in name else weight_gradient


@rule("conv_general_dilated")
def _general_convolution(instruction: Instruction) -> Form:
    """JAX's own, which a `jax_op` or an accelerator's kernel holds."""
    params, result = instruction.params, instruction.results[0]
    image_spec, kernel_spec, result_spec = params["dimension_numbers"]
    batch, _, *steps = (result.shape[axis] for axis in result_spec)
    groups = params["feature_group_count"] * params["batch_group_count"]
    gaps = [(0, 0, gap - 1) for gap in (1, *params["lhs_dilation"], 1)]
    to_result = np.argsort([result_spec[0], *result_spec[2:], result_spec[1]]).tolist()

    def convolve(x: Any, kernel: Any) -> Any:
        if not math.prod(result.shape) or not x.size or not kernel.size:
            return np.zeros(result.shape, result.dtype)
        x, kernel = (widened(each.astype(result.dtype, copy=False)) for each in (x, kernel))
        x, kernel = channels_last(x.transpose(image_spec)), channels_last(kernel.transpose(kernel_spec))
        if params["batch_group_count"] > 1:
            x = np.moveaxis(x.reshape(groups, batch, *x.shape[1:]), 0, -2).reshape(batch, *x.shape[1:-1], -1)
        window = _Window(steps, kernel.shape[1:-1], params["window_strides"], params["rhs_dilation"])
        y = _output(pad(x, 0, gaps), kernel, window, [low for low, _ in params["padding"]], groups)
        return y.transpose(to_result).astype(result.dtype, copy=False)

    return convolve
