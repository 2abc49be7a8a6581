"""Adds rows to a table, as an embedding's gradient does. NumPy would need an index for each element."""

from __future__ import annotations

import numpy as np

from . import jit
from .code import Code
from .formulas import ELEMENTS

_LANES = (8, 4, 1)
_PRICE, _SAVED_ON_AN_ELEMENT = 5e-3, 2e-9


def _written(dtype: np.dtype, lanes: int) -> Code:
    """A piece is the number of ids, the table's last row, and the bytes of a row."""
    code, element = Code(), ELEMENTS[dtype]
    (table, ids, rows), (count, last, pitch) = map(code.address, range(3)), map(code.number, range(3))
    with code.loop(0, count) as position:
        source = rows + position.index * pitch
        target = table + (ids + position.index * 8).load("i64").at_least(0).at_most(last) * pitch
        with code.loop(0, pitch, lanes * dtype.itemsize) as byte:
            at = target + byte.index
            at.store(at.load(element, lanes) + (source + byte.index).load(element, lanes))
    return code


def add(table: np.ndarray, ids: np.ndarray, rows: np.ndarray) -> bool:
    """`np.add.at(table, ids, rows)`, for ids from 0 to the last row. False if NumPy should compute it."""
    dtype = table.dtype
    if not (jit.is_allowed() and dtype.kind == "f" and dtype in ELEMENTS and table.size and table.flags.carray):
        return False
    if not rows.size or rows.dtype != dtype or rows.shape != (*ids.shape, *table.shape[1:]):
        return False
    variant = (dtype, next(each for each in _LANES if table[0].size % each == 0))
    function = jit.earned(_written, variant, _PRICE, _SAVED_ON_AN_ELEMENT * rows.size)
    if function is not None:
        pieces = jit.Pieces([[ids.size, len(table) - 1, table[0].nbytes]], 1)
        jit.launch(function, pieces, (table, np.ascontiguousarray(ids, np.int64), np.ascontiguousarray(rows)))
    return function is not None
