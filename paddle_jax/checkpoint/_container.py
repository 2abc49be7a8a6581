"""A file that is a pickle and an uncompressed zip at once, with each block of bytes in it once.

The zip's headers and directory lie in strings that the pickle drops. The opcodes that announce a block are the
last bytes of its header's extra field, and those that end the pickle are the zip's comment: nothing follows the
pickle, so another may. `zipfile` cannot write this, as it puts its own extra fields last.
"""

from __future__ import annotations

import pickle
import struct
import zlib
from collections.abc import Sequence
from typing import IO, NamedTuple

import numpy as np

from ._buffers import Source, bytes_of
from ._errors import Refusal

# The file's length, the index's offset and length, and the checksum of all that is not in a block.
_HEAD = struct.Struct("<QQQI")
_NAME = b"paddle_jax checkpoint"
MAGIC = pickle.PROTO + b"\x04" + pickle.SHORT_BINBYTES + bytes([len(_NAME) + _HEAD.size]) + _NAME
_HEAD_BYTES = len(MAGIC) + _HEAD.size
_COMMENT = pickle.POP + pickle.STOP
# Signal handlers run between two writes of this size.
_STEP_BYTES = 32 << 20

_SEE_ZIP64 = 0xFFFFFFFF
_ZIP64_FROM, _ZIP64_FROM_MEMBERS = 0xFFFFFFFF, 0xFFFF
_ZIP64_FIELD, _OPCODES_FIELD = 0x0001, 0x6A70
_ZIP_VERSION, _ZIP64_VERSION, _MADE_ON_UNIX = 20, 45, 3 << 8
_UTF8_NAMES, _FIRST_OF_1980, _PLAIN_FILE = 0x800, 0x21, 0o100644 << 16
# What a member's header and its entry in the directory share.
_MEMBER = struct.Struct("<HHHHHIIIHH")


class Block(NamedTuple):
    offset: int
    checksum: int


def _announced(size: int) -> bytes:
    return pickle.BINBYTES8 + struct.pack("<Q", size)


def _field(kind: int, content: bytes) -> bytes:
    return struct.pack("<HH", kind, len(content)) + content if content else b""


def _member(name: bytes, size: int, checksum: int, extra: bytes, is_wide: bool) -> bytes:
    version, size = (_ZIP64_VERSION, _SEE_ZIP64) if is_wide else (_ZIP_VERSION, size)
    return _MEMBER.pack(version, _UTF8_NAMES, 0, 0, _FIRST_OF_1980, checksum, size, size, len(name), len(extra))


def _header(name: bytes, size: int, checksum: int, opcodes: bytes) -> bytes:
    is_wide = size >= _ZIP64_FROM
    extra = _field(_ZIP64_FIELD, struct.pack("<QQ", size, size) * is_wide) + _field(_OPCODES_FIELD, opcodes)
    return b"PK\3\4" + _member(name, size, checksum, extra, is_wide) + name + extra


def _entry(name: bytes, size: int, checksum: int, offset: int) -> bytes:
    is_wide = max(size, offset) >= _ZIP64_FROM
    extra = _field(_ZIP64_FIELD, struct.pack("<QQQ", size, size, offset) * is_wide)
    start = struct.pack("<4sH", b"PK\1\2", _MADE_ON_UNIX | _ZIP64_VERSION)
    place = struct.pack("<HHHII", 0, 0, 0, _PLAIN_FILE, _SEE_ZIP64 if is_wide else offset)
    return start + _member(name, size, checksum, extra, is_wide) + place + name + extra


def _directory_end(count: int, size: int, offset: int) -> bytes:
    wide = b""
    if count >= _ZIP64_FROM_MEMBERS or offset + size >= _ZIP64_FROM:
        versions = (_ZIP64_VERSION, _ZIP64_VERSION)
        wide = struct.pack("<4sQHHIIQQQQ", b"PK\6\6", 44, *versions, 0, 0, count, count, size, offset)
        wide += struct.pack("<4sIQI", b"PK\6\7", 0, offset + size, 1)
        count, size, offset = 0xFFFF, _SEE_ZIP64, _SEE_ZIP64
    return wide + struct.pack("<4sHHHHIIH", b"PK\5\6", 0, 0, count, count, size, offset, len(_COMMENT))


class Writer:
    """Fills an empty, seekable stream."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._entries = stream, list[bytes]()
        self._position, self._checksum = _HEAD_BYTES, 0
        stream.write(MAGIC + bytes(_HEAD.size))
        self.add_opcodes(pickle.POP)

    def add_opcodes(self, data: bytes | bytearray) -> None:
        self._stream.write(data)
        self._position += len(data)
        self._checksum = zlib.crc32(data, self._checksum)

    def _start_member(self, name: str, size: int, checksum: int, *, is_kept: bool) -> None:
        opcodes = pickle.POP + _announced(size) if is_kept else b""
        header = _header(encoded := name.encode(), size, checksum, opcodes)
        dropped = _announced(len(header) - len(opcodes) if is_kept else len(header) + size)
        self._entries.append(_entry(encoded, size, checksum, self._position + len(dropped)))
        self.add_opcodes(dropped + header)

    def add_file(self, name: str, data: bytes) -> int:
        """Add a member that the pickle skips. Returns the offset of its data."""
        self._start_member(name, len(data), zlib.crc32(data), is_kept=False)
        offset = self._position
        self.add_opcodes(data + pickle.POP)
        return offset

    def add_block(self, name: str, array: np.ndarray) -> Block:
        """Add a member whose bytes are also the next entry of the pickle's memo."""
        data = bytes_of(array).data
        steps = [data[start : start + _STEP_BYTES] for start in range(0, len(data), _STEP_BYTES)]
        checksum = 0
        for step in steps:
            checksum = zlib.crc32(step, checksum)
        self._start_member(name, len(data), checksum, is_kept=True)
        block = Block(self._position, checksum)
        for step in steps:
            self._stream.write(step)
        self._position += len(data)
        self.add_opcodes(pickle.MEMOIZE + pickle.POP)
        return block

    def finish(self, index_name: str, index: bytes) -> None:
        """End with the member that a `Reader` starts from. The pickle's result is on its stack by now."""
        index_offset = self.add_file(index_name, index)
        directory = b"".join(self._entries)
        directory += _directory_end(len(self._entries), len(directory), self._position + len(_announced(0)))
        self.add_opcodes(_announced(len(directory)) + directory + _COMMENT)
        self._stream.seek(len(MAGIC))
        self._stream.write(_HEAD.pack(self._position, index_offset, len(index), self._checksum))


class Reader:
    """Reads the file at the start of `source` in one pass, and checks every byte on the way."""

    def __init__(self, source: Source) -> None:
        length, offset, size, self._expected = _HEAD.unpack(source.take(_HEAD_BYTES)[len(MAGIC) :])
        source.require(length - _HEAD_BYTES)
        source.size = length
        source.seek(min(offset, length))
        self.index = source.take(size)
        source.seek(_HEAD_BYTES)
        self._source, self._checksum = source, 0

    def _pass_over(self, count: int) -> None:
        if count < 0:
            raise Refusal("it is damaged: its arrays overlap")
        self._checksum = zlib.crc32(self._source.take(count), self._checksum)

    def take_array(self, block: Block, shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
        """Blocks are taken in the order in which they were added."""
        self._pass_over(block.offset - self._source.tell())
        array = self._source.take_array(shape, dtype)
        if zlib.crc32(bytes_of(array).data) != block.checksum:
            raise Refusal(f"it is damaged: the array at byte {block.offset} fails its CRC-32 check")
        return array

    def finish(self) -> None:
        self._pass_over(self._source.remaining)
        if self._checksum != self._expected:
            raise Refusal("it is damaged: the description of its contents fails its CRC-32 check")
