"""The native file: an uncompressed zip of Orbax checkpoints and a manifest, wrapped as a pickle.

The bytes of all arrays form one run, which is cut into blocks. Orbax stores a few blocks at a time, so a save
needs little memory and scratch space. It stores them uncompressed, so they are read straight from the zip.
"""

from __future__ import annotations

import io
import json
import pickle
import shutil
import struct
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import IO, Any

import numpy as np

from .._core.base.interrupts import HeldSignals
from .._core.ir.value import Value
from .._version import __version__
from . import _atomic, _orbax
from ._buffers import PIECE_BYTES, Source, allocate, byte_count, bytes_of, fill
from ._contents import Contents, dtype_name, named_dtype
from ._errors import Refusal, too_deep

FORMAT_VERSION = 1
# As a pickle, the file is the call `paddle_jax.checkpoint.unpickle(zip)`. The opcodes that end it are the
# zip's comment, so the whole file is a valid zip too.
MAGIC = pickle.PROTO + b"\x04" + pickle.GLOBAL + b"paddle_jax.checkpoint\nunpickle\n" + pickle.BINBYTES8
_LENGTH = struct.Struct("<Q")
_HEAD_BYTES = len(MAGIC) + _LENGTH.size
_TAIL = pickle.TUPLE1 + pickle.REDUCE + pickle.STOP
_MANIFEST = "manifest.json"

_BLOCK_BYTES = 32 << 20
_PART_BYTES = 128 << 20
# Orbax spends about a millisecond on a block, so arrays below this size are packed together.
_PACK_BELOW_BYTES = 2 << 20


def _blocks(arrays: Iterable[Value]) -> Iterator[np.ndarray]:
    small: list[np.ndarray] = []
    packed = 0
    for value in arrays:
        data = bytes_of(value.numpy())
        if packed and (data.size >= _PACK_BELOW_BYTES or packed + data.size > _BLOCK_BYTES):
            yield np.concatenate(small)
            small, packed = [], 0
        if data.size < _PACK_BELOW_BYTES:
            small.append(data)
            packed += data.size
        else:
            yield from (data[start : start + _BLOCK_BYTES] for start in range(0, data.size, _BLOCK_BYTES))
    if packed:
        yield np.concatenate(small)


def _store_part(
    archive: zipfile.ZipFile, blocks: list[np.ndarray], scratch: Path | None, name: str
) -> list[tuple[str, int]]:
    """Signal handlers run between parts: neither Orbax nor zipfile survives one that raises just anywhere."""
    with HeldSignals():
        return _store_blocks(archive, blocks, scratch, name)


def _store_blocks(
    archive: zipfile.ZipFile, blocks: list[np.ndarray], scratch: Path | None, name: str
) -> list[tuple[str, int]]:
    """Add blocks to the zip, as one Orbax checkpoint or else bare; returns the member and size of each."""
    files = _orbax.write(scratch / name, blocks) if scratch and _orbax.can_write(scratch / name) else None
    if scratch is None or files is None:
        names = [f"{name}/block{number}" for number in range(len(blocks))]
        for each, block in zip(names, blocks):
            archive.writestr(zipfile.ZipInfo(each), block.data)
        return [(each, block.size) for each, block in zip(names, blocks)]

    def member(file: Path) -> str:
        return file.relative_to(scratch).as_posix()

    folder = scratch / name
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        with file.open("rb", buffering=0) as source, archive.open(zipfile.ZipInfo(member(file)), "w") as target:
            shutil.copyfileobj(source, target, PIECE_BYTES)
    shutil.rmtree(folder)
    return [(member(file), block.size) for file, block in zip(files, blocks)]


def write(contents: Contents, stream: IO[bytes], scratch: Path | None) -> None:
    """Fill the empty, seekable `stream`, using the folder `scratch` on the way."""
    stream.write(MAGIC + _LENGTH.pack(0))
    with _atomic.fast_scratch(scratch) as staging, zipfile.ZipFile(stream, "w") as archive:
        stored: list[tuple[str, int]] = []
        part: list[np.ndarray] = []
        for block in _blocks(contents.arrays):
            part.append(block)
            if sum(each.size for each in part) >= _PART_BYTES:
                stored += _store_part(archive, part, staging, f"part{len(stored)}")
                part = []
        if part:
            stored += _store_part(archive, part, staging, f"part{len(stored)}")
        manifest = {
            "format": "paddle_jax",
            "version": FORMAT_VERSION,
            "writer": f"paddle_jax {__version__}",
            "blocks": stored,
            "arrays": [[dtype_name(value.dtype), value.shape] for value in contents.arrays],
            "structure": contents.structure,
        }
        text = json.dumps(manifest, ensure_ascii=False, separators=(",", ":"))
        with HeldSignals():
            archive.writestr(zipfile.ZipInfo(_MANIFEST), text.encode("utf-8", "surrogatepass"))
        archive.comment = _TAIL
    length = stream.tell() - _HEAD_BYTES - len(_TAIL)
    stream.seek(len(MAGIC))
    stream.write(_LENGTH.pack(length))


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
        manifest = _read_manifest(archive)
        types = [(shape, named_dtype(name)) for name, shape in manifest["arrays"]]
        blocks = dict(manifest["blocks"])
        claimed = sum(byte_count(*each) for each in types)
        held = sum(min(size, archive.getinfo(name).file_size) for name, size in blocks.items())
        if claimed != held or min(blocks.values(), default=1) <= 0:
            raise Refusal(f"it is damaged: it claims {claimed} bytes of arrays and holds {held}")
        arrays = [allocate(*each) for each in types]
        _read_blocks(archive, blocks, arrays)
        for name in set(archive.namelist()) - set(blocks) - {_MANIFEST}:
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


def _read_manifest(archive: zipfile.ZipFile) -> Any:
    try:
        manifest = json.loads(archive.read(_MANIFEST).decode("utf-8", "surrogatepass"))
    except RecursionError:
        raise too_deep() from None
    if manifest["version"] > FORMAT_VERSION:
        raise Refusal(
            f"it has format version {manifest['version']}, from {manifest.get('writer', 'a newer release')}, and "
            f"paddle_jax {__version__} reads up to version {FORMAT_VERSION}; upgrade paddle-jax"
        )
    return manifest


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
