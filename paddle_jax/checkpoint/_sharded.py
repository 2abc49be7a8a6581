"""Opens a sharded checkpoint of either kind, and turns one into nested dicts and back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from .._core.access import array_of, dtype_of
from .._core.dispatch.convert import from_host
from .._core.tensor import Tensor
from . import _loading, _orbax_folder
from ._buffers import Source
from ._distcp import PaddleFolder
from ._errors import Refusal
from ._folders import Array, ArrayType, Folder, Key, Target, metadata_file
from ._shard_records import Metadata

_ALL = slice(None)


def open_folder(
    folder: Path, unique_id: int | None = None, share: slice = _ALL, check: Callable[[], None] = lambda: None
) -> Folder:
    """In a job, this rank verifies its `share` of the files, and `check` raises if another has gone."""
    file = metadata_file(folder, unique_id)
    if not file.is_file():
        raise AssertionError(f"There is no sharded checkpoint at {str(file)!r}.")
    with _loading._naming(repr(str(file))), file.open("rb") as stream:
        source = Source(stream)
        if source.peek(len(_orbax_folder.MAGIC)) == _orbax_folder.MAGIC:
            return _orbax_folder.OrbaxFolder(folder, _orbax_folder.read_manifest(source), share, check)
        metadata = _loading.read(file, allow_pickle=False).tree
        if type(metadata) is not Metadata:
            raise Refusal(f"it holds a {type(metadata).__name__}, and not the records of a sharded checkpoint")
        return PaddleFolder(folder, metadata)


def merged(folder: Folder) -> dict[str, Any]:
    """The nested dicts that were saved, with dense tensors."""
    arrays = folder.read({path: kind.whole for path, kind in folder.types.items()})
    tree: dict[str, Any] = {}
    for path, leaf in ({path: from_host(each) for path, each in arrays.items()} | folder.values).items():
        level = tree
        for key in path[:-1]:
            level = level.setdefault(key, {})
        level[path[-1]] = leaf
    return tree


class InMemory:
    """Nested dicts as a `Folder`, whose tensors are read whole."""

    def __init__(self, tree: object) -> None:
        if not isinstance(tree, Mapping):
            raise TypeError(f"A sharded checkpoint holds a dict, not a {type(tree).__name__}.")
        self._tensors: dict[Key, Tensor] = {}
        self.values: dict[Key, object] = {}
        self._add(tree, ())
        self.types = {path: ArrayType(tuple(each.shape), dtype_of(each)) for path, each in self._tensors.items()}

    def _add(self, node: object, path: Key) -> None:
        if isinstance(node, Mapping):
            for key, each in node.items():
                self._add(each, (*path, str(key)))
        elif isinstance(node, Tensor):
            self._tensors[path] = node
        else:
            self.values[path] = node

    def read(self, targets: Mapping[Key, Target]) -> dict[Key, Array]:
        return {path: array_of(self._tensors[path]) for path in targets}
