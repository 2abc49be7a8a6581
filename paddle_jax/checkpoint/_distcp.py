"""Paddle's sharded checkpoints: the pickled records `<id>.metadata`, and a state dict of shards for each rank."""

from __future__ import annotations

import collections
import math
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

import jax
import numpy as np

from .._core import dtypes
from .._core.access import array_of
from .._core.dispatch.convert import from_host
from . import _loading, _saving
from ._buffers import byte_count
from ._errors import Refusal
from ._folders import Array, ArrayType, Folder, Key, Region, Target, metadata_of
from ._shard_records import LocalTensorIndex, LocalTensorMetadata, Metadata

# Paddle's folders hold only tensors. It does not look at this file, in which the other leaves are kept.
VALUES_FILE = "plain_values.pdobj"
# A file is read and written whole, so this is about the memory that converting needs.
_FILE_BYTES = 1 << 30
# A region in a form that can be hashed.
_Bounds: TypeAlias = tuple[tuple[int, int], ...]


class _Box(NamedTuple):
    """A region of a tensor, whose elements lie in row-major order from `start` on in one of the shards."""

    region: Region
    file: str
    start: int
    shard_size: int


def _bounds(index: Region | None, shape: tuple[int, ...]) -> _Bounds:
    return tuple(each.indices(size)[:2] for each, size in zip(index or (), shape))


def _extent(region: Region) -> tuple[int, ...]:
    return tuple(max(each.stop - each.start, 0) for each in region)


def _within(region: Region, outer: Region) -> Region:
    return tuple(slice(each.start - base.start, each.stop - base.start) for each, base in zip(region, outer))


def _overlap(first: Region, second: Region) -> Region:
    return tuple(slice(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(first, second, strict=True))


def _run_as_regions(region: Region, start: int, stop: int) -> Iterator[Region]:
    """The elements `start` to `stop` of `region`, in row-major order."""
    if start >= stop:
        return
    if not region:
        yield ()
        return
    row = math.prod(_extent(region[1:]))
    while start < stop:
        index, first = region[0].start + start // row, start % row
        if first == 0 and (rows := (stop - start) // row):
            yield slice(index, index + rows), *region[1:]
            start += rows * row
        else:
            last = min(row, first + stop - start)
            yield from ((slice(index, index + 1), *rest) for rest in _run_as_regions(region[1:], first, last))
            start += last - first


def _boxes(record: LocalTensorMetadata, file: str) -> Iterator[_Box]:
    """An optimizer's shard may be a run of the elements of a flattened region."""
    places = zip(record.global_offset, record.local_shape, strict=True)
    region = tuple(slice(start, start + size) for start, size in places)
    size = byte_count(record.local_shape, np.dtype(np.uint8))
    first, last = record.flattened_range if record.is_flattened and record.flattened_range else (0, size)
    if min(first, *record.global_offset, 0) < 0 or not first <= last <= size:
        raise Refusal("it is damaged: a shard lies outside its tensor")
    start = 0
    for part in _run_as_regions(region, first, last):
        yield _Box(part, file, start, last - first)
        start += math.prod(_extent(part))


def _place(key: str, record: LocalTensorMetadata | LocalTensorIndex) -> tuple[object, ...]:
    """What tells a shard from the others in every release of Paddle."""
    return key, record.global_offset, record.flattened_range


def _on_devices(
    parts: Mapping[_Bounds, np.ndarray], kind: ArrayType, sharding: jax.sharding.Sharding
) -> jax.Array:
    with jax.enable_x64(True):
        return jax.make_array_from_callback(
            kind.shape, sharding, lambda index: parts[_bounds(index, kind.shape)], dtype=kind.dtype
        )


class PaddleFolder:
    def __init__(self, folder: Path, metadata: Metadata) -> None:
        self._folder, self._boxes = folder, dict[Key, list[_Box]]()
        self.types: dict[Key, ArrayType] = {}
        self._dtypes_in: dict[str, dict[str, np.dtype]] = {}
        files = {}
        for index, file in (metadata.storage_metadata or {}).items():
            if os.path.basename(file) != file:
                raise Refusal(f"it names a path outside itself, {file!r}")
            if not index.replica_id:
                files[_place(index.tensor_key, index)] = file
        if missing := sorted({file for file in files.values() if not (folder / file).is_file()}):
            raise Refusal(f"it needs {missing[0]!r}; gather the files of all ranks in this folder")
        held = sum((folder / file).stat().st_size for file in set(files.values()))
        for key, records in (metadata.state_dict_metadata or {}).items():
            path = tuple((metadata.flat_mapping or {}).get(key, [key]))
            path = path if ".".join(path) == key else (key,)
            shards = {_place(key, each): each for each in records}
            self._boxes[path] = [box for place, each in shards.items() for box in _boxes(each, files[place])]
            self.types[path] = self._type(key, records, files[_place(key, records[0])])
            self._check_cover(path, held)
        values = folder / VALUES_FILE
        self.values: dict[Key, object] = _loading.read(values, False).tree if values.is_file() else {}

    def _type(self, key: str, records: list[LocalTensorMetadata], file: str) -> ArrayType:
        """Older releases record neither the whole shape nor the dtype."""
        ends = ([start + size for start, size in zip(each.global_offset, each.local_shape)] for each in records)
        shape = records[0].global_shape or tuple(map(max, zip(*ends)))
        if records[0].dtype is None:
            if file not in self._dtypes_in:
                self._dtypes_in[file] = {name: each.dtype for name, each in self._shards_in(file).items()}
            return ArrayType(shape, self._dtypes_in[file][key])
        return ArrayType(shape, dtypes.as_numpy(records[0].dtype))

    def _check_cover(self, path: Key, held: int) -> None:
        kind = self.types[path]
        if (claimed := byte_count(*kind)) > held:
            raise Refusal(f"it is truncated or damaged: it claims {claimed} bytes of a tensor and holds {held}")
        covered = sum(math.prod(_extent(_overlap(box.region, kind.whole))) for box in self._boxes[path])
        if covered != math.prod(kind.shape):
            raise Refusal(f"its shards of {'.'.join(path)!r} have {covered} of {math.prod(kind.shape)} elements")

    def _shards_in(self, file: str) -> dict[str, np.ndarray]:
        state = _loading.load(self._folder / file, allow_pickle=False)
        return {key: array_of(each) for key, each in state.items()}

    def _fill(self, parts: Mapping[Key, Mapping[_Bounds, np.ndarray]]) -> None:
        """One file at a time, and only those that hold something of these regions."""
        copies = collections.defaultdict(list)
        for path, wanted in parts.items():
            for bounds, part in wanted.items():
                region = tuple(slice(*each) for each in bounds)
                for box in self._boxes[path]:
                    if 0 not in _extent(common := _overlap(box.region, region)):
                        view = part[_within(common, region)] if region else part
                        copies[box.file].append((".".join(path), box, common, view))
        for file, listed in copies.items():
            shards = self._shards_in(file)
            for key, box, common, view in listed:
                if key not in shards or (shards[key].size, shards[key].dtype) != (box.shard_size, view.dtype):
                    raise Refusal(f"it does not match what {file!r} holds of {key!r}")
                run = slice(box.start, box.start + math.prod(extent := _extent(box.region)))
                view[...] = shards[key].reshape(-1)[run].reshape(extent)[_within(common, box.region)]
            del shards

    def read(self, targets: Mapping[Key, Target]) -> dict[Key, Array]:
        parts = {}
        for path, target in targets.items():
            shape, dtype = self.types[path]
            own = [target] if isinstance(target, tuple) else target.addressable_devices_indices_map(shape).values()
            parts[path] = {
                each: np.zeros([stop - start for start, stop in each], dtype)
                for each in {_bounds(index, shape) for index in own}
            }
        with _loading._naming(repr(str(self._folder))):
            self._fill(parts)
        arrays: dict[Key, Array] = {}
        for path, target in targets.items():
            held = parts.pop(path)
            if isinstance(target, tuple):
                (arrays[path],) = held.values()
            else:
                arrays[path] = _on_devices(held, self.types[path], target)
        return arrays


def write(source: Folder, folder: Path) -> None:
    """Write `source` as the save 0 of a new folder, with each tensor whole."""
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{str(folder)!r} is not empty; a sharded checkpoint needs a folder of its own.")
    counts = collections.Counter(map(".".join, source.types))
    if clashing := [key for key, count in counts.items() if count > 1]:
        raise ValueError(f"Paddle joins nested keys by dots, which gives two tensors the key {clashing[0]!r}.")
    groups, size = [list[Key]()], 0
    for path, kind in source.types.items():
        if size and size + byte_count(*kind) > _FILE_BYTES:
            groups.append([])
            size = 0
        groups[-1].append(path)
        size += byte_count(*kind)
    files: dict[Key, str] = {}
    for number, group in enumerate(groups):
        arrays = source.read({path: source.types[path].whole for path in group})
        state = {".".join(path): from_host(arrays.pop(path)) for path in group}
        _saving.save(state, folder / f"{number}_0.distcp", format="paddle")
        files |= dict.fromkeys(group, f"{number}_0.distcp")
        del state
    if source.values:
        _saving.save(source.values, folder / VALUES_FILE)
    _saving.save(metadata_of(source.types, files), folder / "0.metadata")
