"""Stable orders from a sort of plain integers, which a CPU does far faster than one that carries indices."""

from typing import Any

import numpy as np

_MAGNITUDE, _INFINITY, _POSITION = 0x7FFFFFFF, 0x7F800000, 0xFFFFFFFF
_DTYPES = (np.dtype(np.float32), np.dtype(np.int32))


def can_pack(rows: Any) -> bool:
    length = rows.shape[-1]
    return rows.dtype in _DTYPES and not (type(length) is int and length > _POSITION)


def packed(rows: Any, descending: bool) -> Any:
    """For NumPy or JAX: int64 numbers that ascend in the rows' stable order. NaN is the largest, and -0.0 is 0."""
    xp, keys = rows.__array_namespace__(), rows.view(np.int32)
    if rows.dtype.kind == "f":
        magnitude, sign = keys & _MAGNITUDE, keys >> 31
        keys = xp.where(magnitude > _INFINITY, _MAGNITUDE, (magnitude ^ sign) - sign)
    return (~keys if descending else keys).astype(np.int64) << 32 | xp.arange(rows.shape[-1], dtype=np.int64)


def positions(numbers: Any) -> Any:
    """Where in its row each of the `packed` numbers began."""
    return numbers & _POSITION
