"""Chooses how XLA computes a convolution on the CPU.

XLA's own has cliffs: it is 5 to 300 times slower than it need be for grouped, depthwise and float64 convolutions,
images smaller than the kernel, and many weight gradients. So the output and each gradient take the form in
`conv_forms.py` that suits their kind of shape.
"""

import math

import jax.numpy as jnp
from jax import Array

from .._core.base import machine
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


def choose(problem: Problem, image: Array, method: str) -> Form:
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
