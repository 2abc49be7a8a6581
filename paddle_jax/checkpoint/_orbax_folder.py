"""Our sharded checkpoints: for each save, a JSON manifest `<id>.metadata` and the Orbax checkpoint it names.

The manifest is renamed into place last, so a save that is killed leaves the earlier ones as they were.
"""

from __future__ import annotations

import json
import os
import re
import secrets
import shutil
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np

from . import _atomic, _orbax
from ._buffers import Source, byte_count
from ._contents import named_dtype
from ._errors import Refusal
from ._folders import Array, ArrayType, Key, Target, metadata_of
from ._shard_records import Metadata

FORMAT, VERSION = "paddle_jax sharded checkpoint", 1
MAGIC = json.dumps({"format": FORMAT}).encode()[:-1]
MAX_MANIFEST_BYTES = 64 << 20
_DATA_FOLDER = re.compile(r"\d+-[0-9a-f]+\.distcp")


def _describe(path: Key, leaf: object) -> dict[str, object]:
    if isinstance(leaf, np.ndarray | jax.Array):
        return {"path": path, "shape": leaf.shape, "dtype": leaf.dtype.name}
    try:
        return {"path": path, "value": json.loads(json.dumps(leaf))}
    except (TypeError, ValueError):
        raise TypeError(
            f"'{'.'.join(path)}' is a {type(leaf).__name__}; only tensors and plain values are saved."
        ) from None


def _checksum(file: Path, *, syncs: bool = False) -> int:
    total = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 24):
            total = zlib.crc32(block, total)
        if syncs:
            os.fsync(stream.fileno())
    return total


def new_data_name(unique_id: int) -> str:
    return f"{unique_id}-{secrets.token_hex(4)}.distcp"


class Save:
    """A save that all ranks have begun, into the folder `data`. `check` raises if one of them has gone."""

    def __init__(self, data: Path, leaves: Mapping[Key, object], check: Callable[[], None]) -> None:
        self._data, self._entries = data, [_describe(*each) for each in leaves.items()]
        arrays = {
            f"a{number}": leaf
            for number, leaf in enumerate(leaves.values())
            if isinstance(leaf, np.ndarray | jax.Array) and leaf.size
        }
        self.wait = _orbax.start_sharded_save(data, arrays, check) if arrays else lambda: None

    def commit(self) -> None:
        """For one rank, after `wait`."""
        data, unique_id = self._data, self._data.name.partition("-")[0]
        checksums = {}
        for each in [*sorted(data.rglob("*")), data]:
            if each.is_file():
                checksums[each.relative_to(data).as_posix()] = _checksum(each, syncs=True)
            else:
                _atomic.sync_folder(each)
        manifest = {"format": FORMAT, "version": VERSION, "data": data.name, "entries": self._entries}
        text = json.dumps(manifest | {"files": checksums}).encode()
        _atomic.write_file(data.parent / f"{unique_id}.metadata", lambda stream: stream.write(text))
        for stale in data.parent.glob(f"{unique_id}-*.distcp*"):  # overwritten, or left by a save that was killed
            if stale != data and _DATA_FOLDER.match(stale.name):
                shutil.rmtree(stale, ignore_errors=True)


class Manifest(NamedTuple):
    data: str
    checksums: dict[str, int]
    types: dict[Key, ArrayType]
    values: dict[Key, object]
    # Of the arrays in Orbax's tree.
    names: dict[Key, str]

    def as_paddles(self) -> Metadata:
        """Libraries ask this file which keys a checkpoint has."""
        return metadata_of(self.types, dict.fromkeys(self.types, self.data))


def read_manifest(source: Source) -> Manifest:
    if source.size > MAX_MANIFEST_BYTES:
        raise Refusal(f"it is larger than the limit of {MAX_MANIFEST_BYTES >> 20} MB")
    parsed = json.loads(source.read())
    if parsed["version"] > VERSION:
        raise Refusal(f"it has format version {parsed['version']}; upgrade paddle-jax")
    manifest = Manifest(parsed["data"], dict(parsed["files"]), {}, {}, {})
    if not _DATA_FOLDER.fullmatch(manifest.data):
        raise Refusal(f"it names a path outside itself, {manifest.data!r}")
    for number, entry in enumerate(parsed["entries"]):
        path = tuple(map(str, entry["path"]))
        if "shape" in entry:
            manifest.types[path] = ArrayType(tuple(entry["shape"]), named_dtype(entry["dtype"]))
            manifest.names[path] = f"a{number}"
        else:
            manifest.values[path] = entry["value"]
    return manifest


class OrbaxFolder:
    """`share` says which of the files this rank checks."""

    def __init__(self, folder: Path, manifest: Manifest, share: slice, check: Callable[[], None]) -> None:
        self.types, self.values, self._names = manifest.types, manifest.values, manifest.names
        self._data, self._check = folder / manifest.data, check
        for name, checksum in list(manifest.checksums.items())[share]:
            part = self._data / name
            if not part.is_file() or _checksum(part) != checksum:
                raise Refusal(f"it is damaged: {str(part)!r} is missing or has changed")

    def read(self, targets: Mapping[Key, Target]) -> dict[Key, Array]:
        wanted: dict[str, object] = {}
        for path, target in targets.items():
            shape, dtype = self.types[path]
            if byte_count(shape, dtype):
                wanted[self._names[path]] = (
                    np.broadcast_to(np.zeros((), dtype), shape)
                    if isinstance(target, tuple)
                    else jax.ShapeDtypeStruct(shape, dtype, sharding=target)
                )
        if not wanted and self._data.exists():  # Orbax needs every rank to read, and to read something
            stored = (path for path, kind in self.types.items() if byte_count(*kind))
            spare = min(stored, key=lambda path: byte_count(*self.types[path]))
            wanted[self._names[spare]] = np.empty(*self.types[spare])
        loaded = _orbax.load_sharded(self._data, wanted, self._check) if self._data.exists() else {}
        arrays = {}
        for path, target in targets.items():
            array = loaded.pop(self._names[path]) if self._names[path] in wanted else np.empty(*self.types[path])
            if isinstance(target, tuple) and target != self.types[path].whole:
                array = array[target].copy()
            arrays[path] = array
        return arrays
