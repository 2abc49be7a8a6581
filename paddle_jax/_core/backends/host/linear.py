"""NumPy rules for matrix products and Fourier transforms."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from ...ir.routine import Instruction
from . import threads
from .native import products
from .rules import Form, is_narrow_float, rule

# In multiplications. BLAS keeps a product below the first on one thread by itself.
_SMALL_PRODUCT, _PRODUCTS_FOR_A_THREAD = 1 << 18, 1 << 22
_FEWEST_ROWS = 4
# BLAS is a tenth faster than our own product, but takes longer to share among threads.
_LARGE_PRODUCT, _SMALLEST_NATIVE_MATRIX = 1 << 28, 1 << 13


def _computing_dtype(instruction: Instruction) -> np.dtype:
    dtype = instruction.results[0].dtype
    return np.dtype(np.float32) if is_narrow_float(dtype) else dtype


def _for_blas(matrices: Any, dtype: np.dtype) -> Any:
    """NumPy falls back to a slow loop for matrices that are broadcast, reversed or strided."""
    rows, columns = matrices.strides[-2:]
    if min(rows, columns) == dtype.itemsize and matrices.dtype == dtype:
        return matrices
    return np.ascontiguousarray(matrices, dtype)


def product(x: Any, y: Any) -> Any:
    """`x @ y` for equal batch axes, cut along the first of those, the rows or the columns for the cores."""
    *batch, rows, terms = x.shape
    if terms == 1:  # `matmul` would leave BLAS for a loop that is six times slower
        return x * y
    columns = y.shape[-1]
    work = x.size * columns
    if work < _SMALL_PRODUCT or (not batch and min(rows, columns) < _FEWEST_ROWS):
        return np.matmul(x, y)  # bound by memory, and over before a sleeping thread would wake
    result = np.empty((*batch, rows, columns), x.dtype)
    is_native = (
        work < _LARGE_PRODUCT and rows >= _FEWEST_ROWS and work >= _SMALLEST_NATIVE_MATRIX * math.prod(batch)
    )
    if is_native and products.multiply(x, y, result, products.Axes(len(batch), 1, 1)):
        return result
    helpers, whole = max(1, min(threads.count(), work // _PRODUCTS_FOR_A_THREAD)), slice(None)
    pieces: list[tuple[Any, Any, Any]]
    if math.prod(batch) >= helpers:
        pieces = (
            [(each,) * 3 for each in threads.blocks(batch, math.prod(batch) // helpers)] if batch else [((),) * 3]
        )
    elif rows >= columns:
        cuts = threads.blocks([rows], math.ceil(rows / helpers))
        pieces = [((..., cut, whole), ..., (..., cut, whole)) for (cut,) in cuts]
    else:
        pieces = [
            (..., (..., cut), (..., cut)) for (cut,) in threads.blocks([columns], math.ceil(columns / helpers))
        ]
    threads.each(lambda piece: np.matmul(x[piece[0]], y[piece[1]], result[piece[2]]), pieces)
    return result


@rule("dot_general", any_size=True)
def _dot(instruction: Instruction) -> Form:
    (left_inner, right_inner), (left_batch, right_batch) = instruction.params["dimension_numbers"]
    left, right = (len(operand.shape) for operand in instruction.operands)
    result_dtype, dtype = instruction.results[0].dtype, _computing_dtype(instruction)
    rows = [axis for axis in range(left) if axis not in (*left_inner, *left_batch)]
    columns = [axis for axis in range(right) if axis not in (*right_inner, *right_batch)]
    left_order, right_order = [*left_batch, *rows, *left_inner], [*right_batch, *right_inner, *columns]
    batched, before_inner, after_inner = len(left_batch), left - len(left_inner), right - len(columns)

    def dot(x: Any, y: Any) -> Any:
        x, y = x.transpose(left_order), y.transpose(right_order)
        outer, inner, last = x.shape[:before_inner], math.prod(x.shape[before_inner:]), y.shape[after_inner:]
        x = _for_blas(x.reshape(*outer[:batched], math.prod(outer[batched:]), inner), dtype)
        y = _for_blas(y.reshape(*outer[:batched], inner, math.prod(last)), dtype)
        return product(x, y).reshape(outer + last).astype(result_dtype, copy=False)

    def of_matrices(x: Any, y: Any) -> Any:
        return product(_for_blas(x.T if rows[0] else x, dtype), _for_blas(y if columns[0] else y.T, dtype))

    return (
        of_matrices if left == right == 2 and len(rows) == len(left_inner) == 1 and dtype == result_dtype else dot
    )


@rule("fft")
def _fft(instruction: Instruction) -> Form:
    import scipy.fft

    lengths, dtype = instruction.params["fft_lengths"], instruction.results[0].dtype
    transform = getattr(scipy.fft, instruction.params["fft_type"].name.lower() + "n")
    return lambda x: transform(x, lengths, range(-len(lengths), 0)).astype(dtype, copy=False)
