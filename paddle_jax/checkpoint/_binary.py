"""Paddle's binary tensor records: `use_binary_format=True`, and back to back in `.pdiparams` files."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import IO

import numpy as np

from .._core import dtypes
from ._buffers import Source, bytes_of
from ._errors import Refusal

MAGIC = bytes(4)
_NAMES = "bool int16 int32 int64 float16 float32 float64 uint8 int8 bfloat16 complex64 complex128"
_NAMES += " float8_e4m3fn float8_e5m2"
DTYPES = dict(zip([*range(7), *range(20, 25), 32, 33], map(dtypes.as_numpy, _NAMES.split())))
_CODES = {dtype: code for code, dtype in DTYPES.items()}
# The protobuf keys of a TensorDesc's fields.
_DTYPE_KEY, _DIMENSION_KEY = 0x08, 0x10


def _varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0
        elif shift > 63:
            raise Refusal("it is damaged: a number in a tensor's description never ends")


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)


def read_record(source: Source) -> np.ndarray:
    version, levels = struct.unpack("<IQ", source.take(12))
    source.require(8 * levels)
    for _ in range(levels):  # sequence offsets, which a tensor in dynamic mode does not carry
        source.take(int.from_bytes(source.take(8), "little"))
    tensor_version, length = struct.unpack("<II", source.take(8))
    numbers = list(_varints(source.take(length)))
    keys, values = numbers[::2], numbers[1::2]
    if version or tensor_version or keys != [_DTYPE_KEY] + [_DIMENSION_KEY] * (len(values) - 1) or not values:
        raise Refusal("it is damaged or not a checkpoint: it starts like a binary tensor, but describes none")
    if values[0] not in DTYPES:
        raise Refusal(f"it holds a binary tensor with the unknown dtype code {values[0]}")
    return source.take_array(values[1:], DTYPES[values[0]])


def read_records(source: Source) -> list[np.ndarray]:
    """Every record up to the end of the file."""
    arrays = []
    while source.remaining:
        arrays.append(read_record(source))
    return arrays


def write_record(array: np.ndarray, stream: IO[bytes]) -> None:
    if array.dtype not in _CODES:
        raise TypeError(f"Paddle's binary format cannot hold {array.dtype.name}; convert it with astype().")
    fields = [(_DTYPE_KEY, _CODES[array.dtype]), *((_DIMENSION_KEY, size) for size in array.shape)]
    description = b"".join(_varint(key) + _varint(value) for key, value in fields)
    stream.write(struct.pack("<IQII", 0, 0, 0, len(description)) + description)
    stream.write(bytes_of(array).data)
