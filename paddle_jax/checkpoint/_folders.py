"""What the two kinds of sharded checkpoint, ours and Paddle's, have in common."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

import jax
import numpy as np

from ._shard_records import LocalTensorIndex, LocalTensorMetadata, Metadata

# The keys that lead to a leaf of nested dicts.
Key: TypeAlias = tuple[str, ...]
Region: TypeAlias = tuple[slice, ...]
# How an array is wanted: on devices, or a region of it on the host.
Target: TypeAlias = jax.sharding.Sharding | Region
Array: TypeAlias = jax.Array | np.ndarray


class ArrayType(NamedTuple):
    shape: tuple[int, ...]
    dtype: np.dtype

    @property
    def whole(self) -> Region:
        return tuple(slice(0, size) for size in self.shape)


class Folder(Protocol):
    """One save of a sharded checkpoint."""

    types: dict[Key, ArrayType]
    # The leaves that are no arrays.
    values: dict[Key, object]

    def read(self, targets: Mapping[Key, Target]) -> dict[Key, Array]: ...


def saved_ids(folder: Path) -> list[int]:
    return [int(each.stem) for each in folder.glob("*.metadata") if each.stem.isdecimal()]


def metadata_file(folder: Path, unique_id: int | None) -> Path:
    """Of the newest save, by default."""
    return folder / f"{max(saved_ids(folder), default=0) if unique_id is None else unique_id}.metadata"


def metadata_of(types: Mapping[Key, ArrayType], files: Mapping[Key, str]) -> Metadata:
    """Paddle's records for tensors that each lie whole in one of `files`."""
    records, places, paths = {}, {}, {}
    for path, (shape, dtype) in types.items():
        key, origin = ".".join(path), (0,) * len(shape)
        records[key] = [LocalTensorMetadata(origin, shape, dtype.name, shape)]
        places[LocalTensorIndex(key, origin, local_shape=shape)] = files[path]
        paths[key] = path
    return Metadata(records, places, paths)
