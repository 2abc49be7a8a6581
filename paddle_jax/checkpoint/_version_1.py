"""Reads format version 1: a zip with a manifest, wrapped as the pickle `paddle_jax.checkpoint.unpickle(zip)`.

The bytes of all arrays form one run, which is cut into blocks. Each block is the start of a member.
"""

from __future__ import annotations

import io
import pickle
import struct
import zipfile
from pathlib import PureWindowsPath
from typing import IO

import numpy as np

from .._core.ir.value import Value
from ._archive import MANIFEST, parse_manifest
from ._buffers import Source, allocate, byte_count, bytes_of, fill
from ._contents import Contents, named_dtype
from ._errors import Refusal

MAGIC = pickle.PROTO + b"\x04" + pickle.GLOBAL + b"paddle_jax.checkpoint\nunpickle\n" + pickle.BINBYTES8
_LENGTH = struct.Struct("<Q")
_HEAD_BYTES = len(MAGIC) + _LENGTH.size
_TAIL = pickle.TUPLE1 + pickle.REDUCE + pickle.STOP


def rewrapped(payload: bytes) -> IO[bytes]:
    """The file whose pickle has `payload` as its argument."""
    return io.BytesIO(b"".join([MAGIC, _LENGTH.pack(len(payload)), payload, _TAIL]))


def read(source: Source) -> Contents:
    """Check and read the checkpoint at the start of `source`, and move past it."""
    (length,) = _LENGTH.unpack(source.take(_HEAD_BYTES)[len(MAGIC) :])
    source.require(length + len(_TAIL))
    source.size = _HEAD_BYTES + length + len(_TAIL)
    with zipfile.ZipFile(source) as archive:  # type: ignore[call-overload]
        _check_members(archive, source.size)
        manifest = parse_manifest(archive.read(MANIFEST))
        types = [(shape, named_dtype(name)) for name, shape in manifest["arrays"]]
        blocks = dict(manifest["blocks"])
        claimed = sum(byte_count(*each) for each in types)
        held = sum(min(size, archive.getinfo(name).file_size) for name, size in blocks.items())
        if claimed != held or min(blocks.values(), default=1) <= 0:
            raise Refusal(f"it is damaged: it claims {claimed} bytes of arrays and holds {held}")
        arrays = [allocate(*each) for each in types]
        _read_blocks(archive, blocks, arrays)
        for name in set(archive.namelist()) - set(blocks) - {MANIFEST}:
            archive.read(name)  # for its checksum
    source.seek(0, io.SEEK_END)
    return Contents(manifest["structure"], [Value(array) for array in arrays])


def _check_members(archive: zipfile.ZipFile, size: int) -> None:
    for member in archive.infolist():
        path = PureWindowsPath(member.filename)  # knows both separators, and drives
        if path.anchor or ".." in path.parts:
            raise Refusal(f"it names a path outside itself, {member.filename!r}")
        if member.compress_type != zipfile.ZIP_STORED or member.compress_size != member.file_size:
            raise Refusal(f"it is damaged: {member.filename!r} is not stored as it is")
    if (claimed := sum(member.file_size for member in archive.infolist())) > size:
        raise Refusal(f"it is damaged: it claims {claimed} bytes and holds {size}")


def _read_blocks(archive: zipfile.ZipFile, blocks: dict[str, int], arrays: list[np.ndarray]) -> None:
    targets = (bytes_of(array) for array in arrays)
    unfilled = np.empty(0, np.uint8)
    for name, left in blocks.items():
        with archive.open(name) as member:
            while left:
                while not unfilled.size:
                    unfilled = next(targets)
                count = min(left, unfilled.size)
                fill(unfilled[:count], member)
                unfilled, left = unfilled[count:], left - count
            member.read()  # the checksum is compared at the end of the member
