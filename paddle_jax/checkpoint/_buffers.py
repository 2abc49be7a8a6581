"""Moving bytes between arrays and files."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import IO

import numpy as np

from ._errors import Refusal

_ALIGNMENT = 64
# Other streams than files are copied in pieces that stay in the processor's cache.
_PIECE_BYTES = 1 << 18


def byte_count(shape: Sequence[int], dtype: np.dtype) -> int:
    """The size of an array that a file describes."""
    if not all(type(size) is int and size >= 0 for size in shape):
        raise Refusal(f"it is damaged: {list(shape)} is not a shape")
    return math.prod(shape) * dtype.itemsize


def allocate(shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
    """An uninitialised array that XLA's CPU back end can read where it lies."""
    size = byte_count(shape, dtype)
    if size == 0:
        return np.empty(shape, dtype)
    raw = np.empty(size + _ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % _ALIGNMENT
    return raw[start : start + size].view(dtype).reshape(shape)


def bytes_of(array: np.ndarray) -> np.ndarray:
    """The elements in row-major order as flat uint8: a view if they already lie that way."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8) if array.nbytes else np.empty(0, np.uint8)


class Source:
    """The part of a seekable stream from its current position on, as a file of known size."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._start = stream, stream.tell()
        stream.seek(0, io.SEEK_END)
        self.size = stream.tell() - self._start
        self.seek(0)

    @property
    def remaining(self) -> int:
        return max(self.size - self.tell(), 0)

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._stream.tell() - self._start

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self.tell(), self.size)[whence]
        if position < 0:
            raise OSError("an offset points before the start of the file")
        self._stream.seek(self._start + position)
        return position

    def read(self, count: int = -1) -> bytes:
        return self._stream.read(self.remaining if count < 0 else min(count, self.remaining))

    def readline(self) -> bytes:
        return self._stream.readline(self.remaining)

    def peek(self, count: int) -> bytes:
        data = self.read(count)
        self.seek(-len(data), io.SEEK_CUR)
        return data

    def require(self, count: int) -> None:
        """Refuse a claim of `count` more bytes before any memory is set aside for them."""
        if count > (remaining := self.remaining):
            raise Refusal(f"it is truncated or damaged: it claims {count} bytes where {remaining} are left")

    def take(self, count: int) -> bytes:
        self.require(count)
        return self._stream.read(count)

    def take_array(self, shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
        self.require(byte_count(shape, dtype))
        array = allocate(shape, dtype)
        fill(bytes_of(array), self._stream)
        return array


def fill(target: np.ndarray, stream: IO[bytes]) -> None:
    """Read exactly as many bytes as the flat uint8 array `target` holds."""
    view = target.data
    while view:
        if isinstance(stream, io.BufferedReader | io.BytesIO):
            count = stream.readinto(view)
        else:
            piece = stream.read(min(_PIECE_BYTES, len(view)))
            view[: (count := len(piece))] = piece
        if not count:
            raise Refusal("it is truncated: the data of an array ends early")
        view = view[count:]
