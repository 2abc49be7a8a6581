"""A float32 matrix product whose operands are read through tables of offsets, so that any view is a matrix.

A convolution and both its gradients are then products with the image's patches, which are never copied out.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ....base import machine
from ....base.cache import Cache
from .. import threads
from . import jit
from .code import Code, Term

# A tile of results is this many rows of one or two vectors, and stays in registers.
_ROWS = 6
# So many terms of the right operand are laid out at a time, in the first cache, for a block of rows.
_TERMS, _BLOCK_ROWS = 256, 64 * _ROWS
_WORTH_A_THREAD, _PIECES_FOR_A_THREAD = 1 << 19, 6
_PRICE, _SAVED_ON_A_CALL, _SAVED_ON_A_PRODUCT, _SAVED_ON_A_LANEWISE_PRODUCT = 0.03, 5e-5, 2e-11, 2e-10
_KEPT_BYTES = 32 << 20
_FLOAT32 = np.dtype(np.float32)


@functools.cache
def _lanes() -> int:
    """0 where BLAS would be much faster."""
    features = machine.features()
    return 16 if "avx512f" in features else 8 if features & {"fma", "asimd", "arm"} else 0


def _written(lanes: int, is_lanewise: bool) -> Code:
    """A piece is its ranges of rows, columns and terms, each array's first byte, the right one's stride,
    and how many rows to take at a time.

    There are at least `lanes` columns. A last vector steps back to end with them, and a last tile repeats its
    last row; so a tile is read whole before it is written.
    """
    code = Code()
    first_row, rows, first_column, columns, first_term, terms = map(code.number, range(6))
    left, right, out = (code.address(i) + code.number(6 + i) for i in range(3))
    left_rows, left_terms, right_terms, out_rows = map(code.address, range(3, 7))
    stride, band, vector = code.number(9), code.number(10), 4 * lanes
    panel = code.term("ptr", 0, f"alloca [{2 * _TERMS * vector} x i8], align 64")

    def entry(table: Term, position: Term) -> Term:
        return (table + position * 8).load("i64")

    def tiles(top: Term, start: Term, count: Term, places: Sequence[Term], is_fresh: Term) -> None:
        pitch, offsets, bottom = vector * len(places), left_terms + start * 8, (top + band).at_most(rows)
        for is_dense in code.branches(stride.compare("eq", 4)):
            with code.loop(0, count) as term:
                source = right + entry(right_terms, start + term.index)
                for i, place in enumerate(places):
                    at = source + place * stride
                    found = at.load("float", lanes) if is_dense else at.gather("float", lanes, stride)
                    (panel + term.index * pitch + i * vector).store(found)
        with code.loop(top, bottom, _ROWS) as tile:
            own = [(tile.index + i).at_most(bottom - 1) for i in range(_ROWS)]
            sources, zero = [left + entry(left_rows, row) for row in own], code.constant(0, "float", lanes)
            with code.loop(0, count, 1, [zero] * (_ROWS * len(places))) as term:
                offset, sums = entry(offsets, term.index), iter(term.carried)
                at = panel + term.index * pitch
                factors, term.carried = [(at + i * vector).load("float", lanes) for i in range(len(places))], []
                for source in sources:
                    if is_lanewise:
                        numbers = [(source + (offset + place * 4)).load("float", lanes) for place in places]
                    else:
                        numbers = [(source + offset).load("float").spread(lanes)] * len(places)
                    term.carried += [x.intrinsic("fmuladd", y, next(sums)) for x, y in zip(numbers, factors)]
            lines = [out + entry(out_rows, row) for row in own]
            targets = [line + place * 4 for line in lines for place in places]
            for is_first in code.branches(start.compare("eq", first_term)):
                totals = term.carried
                if not is_first:
                    totals = [
                        target.load("float", lanes) + (is_fresh.choose(each, 0) if len(places) == 1 else each)
                        for target, each in zip(targets, totals)
                    ]
                for target, total in zip(targets, totals):
                    target.store(total)

    with (
        code.loop(first_row, rows, band) as top,
        code.loop(first_term, terms, _TERMS) as block,
        code.loop(first_column, columns, 2 * lanes) as column,
    ):
        count, last = (terms - block.index).at_most(_TERMS), columns - lanes
        place = column.index.at_most(last)
        is_fresh = code.lane_numbers(lanes).compare(
            "ge", (column.index - place).cast("trunc", "i32").spread(lanes)
        )
        for is_wide in code.branches(column.index.compare("lt", last)):
            tiles(
                top.index,
                block.index,
                count,
                [place, (place + lanes).at_most(last)] if is_wide else [place],
                is_fresh,
            )
    return code


class Axes(NamedTuple):
    """How many axes make up the batch, the rows and the terms. The columns are one axis."""

    batch: int
    rows: int
    terms: int


def _offsets(shape: Sequence[int], strides: Sequence[int]) -> np.ndarray:
    inner, outer = 1, len(shape)
    while outer and strides[outer - 1] == inner * strides[len(shape) - 1]:
        inner, outer = inner * shape[outer - 1], outer - 1
    step = strides[len(shape) - 1] if shape else 0
    line = np.arange(0, inner * step, step, dtype=np.int64) if step else np.zeros(inner, np.int64)
    return np.add.outer(_offsets(shape[:outer], strides), line).ravel() if outer else line


def _ranges(size: int, count: int, unit: int) -> list[tuple[int, int]]:
    """At most `count` of about one length. Each begins at a multiple of `unit`, and has one or is the whole."""
    units = max(1, size // unit)
    count = min(count, units)
    return list(itertools.pairwise([*(units * i // count * unit for i in range(count)), size]))


def _band(first: int, stop: int) -> int:
    return _ROWS * math.ceil((stop - first) / math.ceil((stop - first) / _BLOCK_ROWS) / _ROWS)


class _Plan:
    def __init__(self, left: np.ndarray, right: np.ndarray, out: np.ndarray, axes: Axes, lanes: int) -> None:
        batch, middle = axes.batch, axes.batch + axes.rows
        row_shape, term_shape = left.shape[batch:middle], right.shape[batch:-1]
        lanewise = out.shape[-1:] if left.ndim > sum(axes) else ()
        shapes = (*out.shape[:-1], *term_shape, *lanewise), (*out.shape[:batch], *term_shape, out.shape[-1])
        if (left.shape, right.shape) != shapes:  # machine code checks nothing
            raise ValueError(f"a product of shapes {left.shape} and {right.shape} cannot give {out.shape}")
        self.tables = (
            _offsets(row_shape, left.strides[batch:]),
            _offsets(term_shape, left.strides[middle:]),
            _offsets(term_shape, right.strides[batch:]),
            _offsets(row_shape, out.strides[batch:]),
        )
        rows, terms, columns = math.prod(row_shape), math.prod(term_shape), out.shape[-1]
        matrices = math.prod(left.shape[:batch])
        worth = max(1, matrices * rows * terms * columns // _WORTH_A_THREAD)
        helpers = min(threads.most(), worth)
        wanted = math.ceil((1 if helpers == 1 else min(worth, helpers * _PIECES_FOR_A_THREAD)) / matrices)
        row_cuts = min(wanted, math.ceil(rows / _BLOCK_ROWS))
        # Long sums are cut, and their parts added afterwards, where that is little beside reading the terms.
        is_long = terms >= 16 * wanted * _ROWS and terms >= 4 * max(rows, columns) and out.flags.c_contiguous
        term_ranges = _ranges(terms, math.ceil(wanted / row_cuts) if is_long else 1, 1)
        column_ranges = _ranges(columns, math.ceil(wanted / row_cuts / len(term_ranges)), 2 * lanes)
        row_cuts = max(row_cuts, math.ceil(wanted / len(term_ranges) / len(column_ranges)))
        self.parts = len(term_ranges)
        starts = zip(*(_offsets(left.shape[:batch], each.strides).tolist() for each in (left, right, out)))
        pieces = [
            [
                *row_range,
                *column_range,
                *term_range,
                a,
                b,
                c + part * out.nbytes,
                right.strides[-1],
                _band(*row_range),
            ]
            for (a, b, c), (part, term_range), row_range, column_range in itertools.product(
                starts, enumerate(term_ranges), _ranges(rows, row_cuts, _ROWS), column_ranges
            )
        ]
        self.pieces = jit.Pieces(pieces, helpers)
        self.bytes = sum(each.nbytes for each in self.tables) + 80 * len(pieces) + 4096


_plans: Cache[Hashable, _Plan] = Cache(_KEPT_BYTES, lambda plan: plan.bytes)


def multiply(left: np.ndarray, right: np.ndarray, out: np.ndarray, axes: Axes) -> bool:
    """`out[*batch, *rows, n] = sum(left[*batch, *rows, *terms] * right[*batch, *terms, n])`.

    A `left` with one more axis is lanewise: it has an element for each `n`. False if NumPy should compute it.
    """
    is_lanewise, columns = left.ndim > sum(axes), out.shape[-1]
    if not (jit.is_allowed() and _lanes() and left.dtype == right.dtype == out.dtype == _FLOAT32 and left.size):
        return False
    if columns < 4 or out.strides[-1] != 4 or (is_lanewise and left.strides[-1] != 4):
        return False
    variant = (min(_lanes(), 1 << columns.bit_length() - 1), is_lanewise)
    saved = left.size * (_SAVED_ON_A_LANEWISE_PRODUCT if is_lanewise else _SAVED_ON_A_PRODUCT * columns)
    if not (function := jit.earned(_written, variant, _PRICE, _SAVED_ON_A_CALL + saved)):
        return False
    key = (axes, variant, left.shape, left.strides, right.shape, right.strides, out.shape, out.strides)
    plan = _plans.recent(key) or _plans.add(key, lambda: _Plan(left, right, out, axes, variant[0]))
    parts = out if plan.parts == 1 else np.empty((plan.parts, *out.shape), _FLOAT32)
    jit.launch(function, plan.pieces, (left, right, parts, *plan.tables))
    if parts is not out:
        np.add.reduce(parts, out=out)
    return True
