"""The files of an Orbax checkpoint in which each array is one uncompressed Zarr chunk, and so just its bytes.

Orbax itself writes only to folders, takes a second to import and a millisecond for each array, and waits for the
other processes of a job. It is the judge of this layout: the tests restore it with Orbax alone.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from .._core import dtypes
from ._contents import Contents, Node, children, dtype_name

Path: TypeAlias = tuple[str, ...]

_ROOT = "state"
_HANDLER = "orbax.checkpoint.experimental.v1._src.handlers.pytree_handler.PyTreeHandler"
_DICT_KEY = 2
# An array's keys, joined by dots, name a folder. A slash may stay between two words.
_UNFIT_FOR_A_NAME = re.compile(r"[\x00-\x1f\\\ud800-\udfff]|(?<!\w)/|/(?![^\W\d])")
_RESERVED = ("", ".", "..", "_METADATA", "_sharding", "_strings.json", "array_metadatas", "manifest.ocdbt")
_MAX_NAME_BYTES = 230


class _Names:
    def __init__(self, contents: Contents) -> None:
        self.paths: dict[int, Path] = {}
        self._unnamed = {
            position
            for position, each in enumerate(contents.arrays)
            if each.dtype.newbyteorder("=") in dtypes.PUBLIC
        }
        self._branches: set[Path] = set()
        self._folders = set(_RESERVED)

    def _claim(self, parent: Path, key: str, *, is_leaf: bool) -> Path:
        """Orbax would take the keys `a.b` and `a`, `b` for one array."""
        path = (*parent, key)
        while path in self._branches or (is_leaf and ".".join(path) in self._folders):
            path = (*parent, f"{path[-1]}~{len(self._branches)}")
        self._branches.add(path)
        if is_leaf:
            self._folders.add(".".join(path))
        return path

    def visit(self, node: Node, parent: Path, key: str | None) -> None:
        if type(node) is not list or not self._unnamed:
            return
        if node[0] not in ("tensor", "array"):
            path = parent if key is None else self._claim(parent, key, is_leaf=False)
            for name, child in children(node):
                self.visit(child, path, _UNFIT_FOR_A_NAME.sub("_", name))
        elif node[1] in self._unnamed:
            self._unnamed.remove(node[1])
            key = "value" if key is None else key
            if len(".".join([*parent, key]).encode()) > _MAX_NAME_BYTES:
                parent, key = (), f"array{node[1]}"
            self.paths[node[1]] = self._claim(parent, key, is_leaf=True)


def array_paths(contents: Contents) -> dict[int, Path]:
    """The keys that first lead to each array that Orbax can hold, by the array's position."""
    names = _Names(contents)
    names.visit(contents.structure, (), None)
    return names.paths


def array_files(path: Path, shape: Sequence[int], dtype: np.dtype) -> tuple[str, bytes, str]:
    """The name and content of the file that describes an array, and the name of the one with its bytes."""
    description = {
        "zarr_format": 2,
        "dtype": dtype.str if dtype.type.__module__ == "numpy" else dtype_name(dtype),
        "shape": shape,
        "chunks": [max(size, 1) for size in shape],
        "order": "C",
        **dict.fromkeys(["compressor", "filters", "fill_value"]),
    }
    folder = f"{_ROOT}/{'.'.join(path)}"
    return f"{folder}/.zarray", json.dumps(description).encode(), f"{folder}/{'.'.join('0' * len(shape)) or 0}"


def tree_files(paths: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file that belongs to no one array."""
    leaf = {"value_type": "np.ndarray", "skip_deserialize": False}
    tree = {
        str(path): {"key_metadata": [{"key": key, "key_type": _DICT_KEY} for key in path], "value_metadata": leaf}
        for path in paths
    }
    metadata = {"tree_metadata": tree, "use_ocdbt": False, "use_zarr3": False}
    yield f"{_ROOT}/_METADATA", json.dumps(metadata).encode()
    yield "_CHECKPOINT_METADATA", json.dumps({"item_handlers": {_ROOT: _HANDLER}}).encode()
    yield "orbax.checkpoint", b""
    yield "commit_success.txt", b""
