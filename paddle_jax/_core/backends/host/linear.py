"""NumPy rules for matrix products, convolutions and Fourier transforms."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...ir.routine import Instruction
from .interpreter import Form, is_narrow_float, rule
from .structure import pad

_PATCH_ELEMENTS = 1 << 22


def _computing_dtype(instruction: Instruction) -> np.dtype:
    dtype = instruction.results[0].dtype
    return np.dtype(np.float32) if is_narrow_float(dtype) else dtype


def _for_blas(matrices: Any, dtype: np.dtype) -> Any:
    """NumPy falls back to a slow loop for matrices that are broadcast, reversed or strided."""
    rows, columns = matrices.strides[-2:]
    if min(rows, columns) == dtype.itemsize and matrices.dtype == dtype:
        return matrices
    return np.ascontiguousarray(matrices, dtype)


@rule("dot_general")
def _dot(instruction: Instruction) -> Form:
    (left_inner, right_inner), (left_batch, right_batch) = instruction.params["dimension_numbers"]
    left, right = (operand.shape for operand in instruction.operands)
    result, dtype = instruction.results[0], _computing_dtype(instruction)
    rows = [axis for axis in range(len(left)) if axis not in (*left_inner, *left_batch)]
    columns = [axis for axis in range(len(right)) if axis not in (*right_inner, *right_batch)]
    batch, inner = [left[axis] for axis in left_batch], math.prod(left[axis] for axis in left_inner)
    left_order, right_order = [*left_batch, *rows, *left_inner], [*right_batch, *right_inner, *columns]
    left_shape = [*batch, math.prod(left[axis] for axis in rows), inner]
    right_shape = [*batch, inner, math.prod(right[axis] for axis in columns)]

    def dot(x: Any, y: Any) -> Any:
        x = _for_blas(x.transpose(left_order).reshape(left_shape), dtype)
        y = _for_blas(y.transpose(right_order).reshape(right_shape), dtype)
        return np.matmul(x, y).reshape(result.shape).astype(result.dtype, copy=False)

    return dot


@rule("conv_general_dilated")
def _convolution(instruction: Instruction) -> Form:
    """Patches times a matrix, a few images at a time."""
    params, result, dtype = instruction.params, instruction.results[0], _computing_dtype(instruction)
    image_spec, kernel_spec, result_spec = params["dimension_numbers"]
    batch, features, *positions = (result.shape[axis] for axis in result_spec)
    groups, rank = params["feature_group_count"] * params["batch_group_count"], len(positions)
    edges = [(low, high, gap - 1) for (low, high), gap in zip(params["padding"], params["lhs_dilation"])]
    steps = [slice(None, None, step) for step in (*params["window_strides"], *params["rhs_dilation"])]
    to_result = np.argsort([result_spec[0], *result_spec[2:], result_spec[1]]).tolist()

    def convolve(x: Any, kernel: Any) -> Any:
        if not math.prod(result.shape) or not x.size:
            return np.zeros(result.shape, result.dtype)
        x = x.transpose(image_spec[0], *image_spec[2:], image_spec[1])
        if params["batch_group_count"] > 1:
            x = np.moveaxis(x.reshape(groups, batch, *x.shape[1:]), 0, -2).reshape(batch, *x.shape[1:-1], -1)
        x = np.ascontiguousarray(pad(x, 0, [(0, 0, 0), *edges, (0, 0, 0)]), dtype)
        kernel = kernel.transpose(*kernel_spec[2:], kernel_spec[1], kernel_spec[0])
        spans = [(size - 1) * gap + 1 for size, gap in zip(kernel.shape, params["rhs_dilation"])]
        x = x.reshape(*x.shape[:-1], groups, -1)
        patches = np.lib.stride_tricks.sliding_window_view(x, spans, tuple(range(1, rank + 1)))  # type: ignore
        patches = patches[:, *steps[:rank], :, :, *steps[rank:]]
        # To (group, image, *position, *tap, channel).
        patches = patches.transpose(rank + 1, *range(rank + 1), *range(rank + 3, 2 * rank + 3), rank + 2)
        matrices = _for_blas(kernel.reshape(-1, groups, features // groups).swapaxes(0, 1), dtype)
        out = np.empty((batch, math.prod(positions), groups, features // groups), result.dtype)
        chunk = max(1, _PATCH_ELEMENTS // patches[:, 0].size)
        for first in range(0, batch, chunk):
            rows = _for_blas(patches[:, first : first + chunk].reshape(groups, -1, matrices.shape[1]), dtype)
            out[first : first + chunk] = np.matmul(rows, matrices).swapaxes(0, 1).reshape(-1, *out.shape[1:])
        return out.reshape(batch, *positions, features).transpose(to_result)

    return convolve


@rule("fft")
def _fft(instruction: Instruction) -> Form:
    import scipy.fft

    lengths, dtype = instruction.params["fft_lengths"], instruction.results[0].dtype
    transform = getattr(scipy.fft, instruction.params["fft_type"].name.lower() + "n")
    return lambda x: transform(x, lengths, range(-len(lengths), 0)).astype(dtype, copy=False)
