"""Convolution and its transpose over one to three spatial axes.

XLA's convolution on the CPU has cliffs: it is 5 to 300 times slower than it need be for grouped,
depthwise and float64 convolutions, images smaller than the kernel, and many weight gradients. So
the output and each gradient take the form in `conv_forms.py` that suits their kind of shape.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.custom_derivatives import CustomVJPPrimal, SymbolicZero

from .._core.base import machine, traits
from .._core.ir.routine import rewritable
from . import conv_forms as forms
from . import taps
from .conv_forms import Form, Problem

# Patches for a whole batch pay while they stay in the cache, and the gradients then reuse them.
_CACHED_BYTES = 16 << 20
_LARGEST_BYTES = 256 << 20
# Each slice adds to the compile time.
_MOST_SLICES = 64
_MOST_FUSED_TAPS = 128
# Values in one image's output. Below this it costs little if the next layer must put the batch first again.
_SMALL_IMAGE = 1 << 14


def conv(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
) -> Array:
    """Cross-correlate `x` with `weight`, which is `[out, in / groups, *kernel]`.

    `padding` gives the zeros before and after each spatial axis.
    """
    sizes, inputs = _split_shape(x, channels_last)
    window = _window(sizes, weight, strides, dilation, padding)
    if _is_tuned(x, weight, platform, inputs == weight.shape[1] * groups, groups, taps.steps(window)):
        return _run(_output, x, weight, window, groups, channels_last)
    numbers = forms.dimension_numbers(len(sizes), channels_last)
    return lax.conv_general_dilated(x, weight, strides, padding, None, dilation, numbers, groups)


def conv_transpose(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
    output_padding: Sequence[int] | None = None,
) -> Array:
    """The gradient of `conv` with respect to its input. `weight` is `[in, out / groups, *kernel]`.

    `padding` crops each side of the result, and `output_padding` extends the far side.
    """
    steps, inputs = _split_shape(x, channels_last)
    crops = [(low, high - extra) for (low, high), extra in zip(padding, output_padding or [0] * len(steps))]
    reaches = [spacing * (kernel - 1) for spacing, kernel in zip(dilation, weight.shape[2:])]
    sizes = [(n - 1) * s + reach + 1 - sum(crop) for n, s, reach, crop in zip(steps, strides, reaches, crops)]
    if _is_tuned(x, weight, platform, inputs == len(weight), groups, sizes):
        window = _window(sizes, weight, strides, dilation, crops)
        return _run(_input_gradient, x, weight, window, groups, channels_last)
    edges = [(reach - low, reach - high) for reach, (low, high) in zip(reaches, crops)]
    numbers = forms.dimension_numbers(len(steps), channels_last)
    mirrored = forms.mirror_weight(weight, groups)
    return lax.conv_general_dilated(x, mirrored, (1,) * len(steps), edges, strides, dilation, numbers, groups)


def _split_shape(x: Array, channels_last: bool) -> tuple[tuple[int, ...], int]:
    return (x.shape[1:-1], x.shape[-1]) if channels_last else (x.shape[2:], x.shape[1])


def _window(
    sizes: Sequence[int],
    weight: Array,
    strides: Sequence[int],
    dilation: Sequence[int],
    padding: Sequence[tuple[int, int]],
) -> taps.Window:
    axes = zip(sizes, weight.shape[2:], strides, dilation, *zip(*padding), strict=True)
    return tuple(taps.Span(*map(int, axis)) for axis in axes)


def _is_tuned(
    x: Array, weight: Array, platform: str, channels_match: bool, groups: int, result_sizes: Sequence[int]
) -> bool:
    """Whether our forms apply. Empty and ill-formed convolutions are left to XLA, which explains them."""
    return (
        traits.of(platform).tuned_forms
        and channels_match
        and len(weight) % groups == 0
        and x.dtype == weight.dtype
        and jnp.issubdtype(x.dtype, jnp.floating)
        and all(isinstance(size, int) for size in x.shape)
        and min(x.size, weight.size, *result_sizes) > 0
    )


@rewritable("conv")
def _run(
    operation: Callable[..., Array], x: Array, weight: Array, window: taps.Window, groups: int, channels_last: bool
) -> Array:
    """Apply `operation` channels-last, in single precision or better, without taps that see only padding."""
    live = [span.live_taps() for span in window]
    weight = weight[(..., *(slice(kept.start, kept.stop) for kept in live))]
    window = tuple(span.keeping(kept) for span, kept in zip(window, live))
    problem = Problem(window, weight.shape[1] * groups, len(weight), groups)
    wide = jnp.promote_types(x.dtype, jnp.float32)
    image = x if channels_last else jnp.moveaxis(x, 1, -1)
    result = operation(problem, image.astype(wide), weight.astype(wide)).astype(x.dtype)
    return result if channels_last else jnp.moveaxis(result, -1, 1)


def _choose(problem: Problem, image: Array, method: str) -> Form:
    """The fastest form for `method` of `problem`, on a batch like `image`."""
    window, tap_count = problem.window, taps.tap_count(problem.window)
    kernel = [span.kernel for span in window]
    if problem.groups == problem.inputs > 1:
        if tap_count > _MOST_FUSED_TAPS:
            return forms.Native(problem)
        if method != "weight_gradient":
            return forms.Depthwise(problem)
        copied_bytes = _image_bytes(problem, image, problem.outputs * sum(kernel))
        return _within_cache(forms.Depthwise(problem), image, copied_bytes)
    if tap_count == 1 or taps.is_tiling(window):
        return forms.Patches(problem)

    if _suits_batch_last(problem, image):
        return forms.BatchLast(problem)

    dense = all(span.stride == 1 for span in window)
    mirrored = dense and 2 * problem.outputs <= problem.inputs
    patch_bytes = _image_bytes(problem, image, tap_count * (problem.outputs if mirrored else problem.inputs))
    if sum(kernel) > _MOST_SLICES or patch_bytes > _LARGEST_BYTES:
        return forms.Native(problem)
    native_is_fast = (
        problem.groups == 1
        and image.dtype == jnp.float32
        and all(min(span.size, span.steps) > span.kernel for span in window)
        and (method == "output" or (method == "input_gradient" and dense))
    )
    if native_is_fast and len(image) * patch_bytes > _CACHED_BYTES:
        return forms.Native(problem)
    if mirrored:
        return _within_cache(forms.Mirrored(forms.Patches(problem.mirrored()), problem.groups), image, patch_bytes)
    return _within_cache(forms.Patches(problem), image, patch_bytes)


def _suits_batch_last(problem: Problem, image: Array) -> bool:
    """Whether the images are small and their channels leave vectors part empty. Colours do not count."""
    vector = machine.vector_floats()
    channels = problem.inputs if problem.inputs > 4 else 0, problem.outputs
    return (
        problem.groups == 1
        and any(count % vector for count in channels)
        and max(channels) <= 8 * vector
        and len(image) >= vector
        and math.prod(taps.steps(problem.window)) * problem.outputs < _SMALL_IMAGE
        and len(image) * _image_bytes(problem, image, taps.tap_count(problem.window) * problem.inputs)
        <= _LARGEST_BYTES
    )


def _image_bytes(problem: Problem, image: Array, values_per_position: int) -> int:
    return math.prod(taps.steps(problem.window)) * values_per_position * image.dtype.itemsize


def _within_cache(form: Form, image: Array, bytes_per_image: int) -> Form:
    """`form`, on as many images at a time as keep its scratch memory in the cache."""
    chunks = math.ceil(len(image) / max(1, _CACHED_BYTES // bytes_per_image))
    return form if chunks == 1 else forms.Chunked(form, math.ceil(len(image) / chunks))


# The three operations are bilinear, and the gradients of each are the other two. Derivatives of any
# order therefore use the chosen forms too.


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _output(problem: Problem, x: Array, weight: Array) -> Array:
    return _choose(problem, x, "output").output(x, weight)


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _input_gradient(problem: Problem, y: Array, weight: Array) -> Array:
    return _choose(problem, y, "input_gradient").input_gradient(y, weight)


@partial(jax.custom_vjp, nondiff_argnums=(0,))
def _weight_gradient(problem: Problem, x: Array, y: Array) -> Array:
    return _choose(problem, x, "weight_gradient").weight_gradient(x, y)


def _define_gradients(operation: Any, of_first: Callable[..., Array], of_second: Callable[..., Array]) -> None:
    """Each gradient takes the problem, the cotangent and the other operand."""

    def forward(problem: Problem, first: CustomVJPPrimal, second: CustomVJPPrimal) -> tuple[Array, Any]:
        needed = (second.value if first.perturbed else None, first.value if second.perturbed else None)
        return operation(problem, first.value, second.value), needed

    def backward(problem: Problem, needed: Any, cotangent: Array) -> tuple[Array | None, ...]:
        return tuple(
            None if other is None or isinstance(cotangent, SymbolicZero) else gradient(problem, cotangent, other)
            for gradient, other in zip((of_first, of_second), needed)
        )

    operation.defvjp(forward, backward, symbolic_zeros=True)


_define_gradients(_output, _input_gradient, lambda problem, y, x: _weight_gradient(problem, x, y))
_define_gradients(_input_gradient, _output, _weight_gradient)
_define_gradients(
    _weight_gradient,
    lambda problem, weight, y: _input_gradient(problem, y, weight),
    lambda problem, weight, x: _output(problem, x, weight),
)
