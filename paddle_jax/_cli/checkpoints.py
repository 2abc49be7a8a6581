"""`paddle-jax convert` and `paddle-jax inspect`."""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from .._core.access import value_of
from .._core.tensor import Tensor
from ..checkpoint import _distcp, _folders, _loading, _saving, _sharded, _trees
from . import graphs


def add_commands(commands: Any) -> None:
    convert = commands.add_parser("convert", help="rewrite a checkpoint in another format")
    convert.add_argument("source", help="a file, or the folder of a sharded checkpoint")
    convert.add_argument("target", help="a file, which may be the source itself, or a new folder for distcp")
    convert.add_argument(
        "--to",
        choices=["paddle", "safetensors", "distcp"],
        help="by default paddle, which is what paddle.save writes; for a folder distcp, Paddle's sharded form",
    )
    convert.add_argument("--unique-id", type=int, help="which save of a folder; by default the newest")
    convert.set_defaults(run=_convert)
    inspect = commands.add_parser("inspect", help="check a checkpoint or a graph, and list what it holds")
    inspect.add_argument("file")
    inspect.set_defaults(run=_inspect)
    for parser in (convert, inspect):
        parser.add_argument(
            "--allow-pickle",
            action="store_true",
            default=None,
            help="rebuild objects of any class, which can run code from the file",
        )


def _read(path: str, allow_pickle: bool | None, unique_id: int | None = None) -> tuple[Any, str]:
    """The object and its format. A sharded checkpoint is merged."""
    if _is_sharded(path):
        return _sharded.merged(_sharded.open_folder(Path(path).absolute(), unique_id)), "sharded"
    return _loading.read(path, allow_pickle)[:2]


def _is_sharded(path: str) -> bool:
    return bool(_folders.saved_ids(Path(path)))


def _convert(options: argparse.Namespace) -> None:
    is_sharded = _is_sharded(options.source)
    wanted = options.to or ("distcp" if is_sharded else "paddle")
    if wanted == "distcp" and is_sharded:
        folder, found = _sharded.open_folder(Path(options.source).absolute(), options.unique_id), "sharded"
        _distcp.write(folder, Path(options.target))
    else:
        tree, found = _read(options.source, options.allow_pickle, options.unique_id)
        if wanted != "paddle":
            tree = _trees.replace(tree, _trees.is_numeric_array, _trees.from_paddle_array)
        if wanted == "distcp":
            _distcp.write(_sharded.InMemory(tree), Path(options.target))
        else:
            _saving.save(tree, options.target, safetensors=wanted == "safetensors")
    print(f"{options.source} ({found}) -> {options.target} ({wanted})")


def _leaves(node: Any, path: str, seen: set[int]) -> Iterator[tuple[str, Any]]:
    """Each leaf with its path. A container that occurs twice is listed once."""
    if not _trees.is_container(node) or not node:
        yield path or "-", node
    elif id(node) not in seen:
        seen.add(id(node))
        for key, item in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _leaves(item, f"{path}/{key}" if path else str(key), seen)


def _inspect(options: argparse.Namespace) -> int | None:
    if graphs.is_graph(options.file):
        return graphs.inspect(options.file)
    tree, found = _read(options.file, options.allow_pickle)
    rows, sizes = [("key", "type", "shape or value", "name")], []
    for path, leaf in _leaves(tree, "", set()):
        if isinstance(leaf, Tensor | np.ndarray):
            data, name = (value_of(leaf), leaf._name or "") if isinstance(leaf, Tensor) else (leaf, "")
            rows.append((path, data.dtype.name, str(list(data.shape)), name))
            sizes.append((math.prod(data.shape), data.dtype.itemsize))
        else:
            rows.append((path, type(leaf).__name__, f"{leaf!r:.40}", ""))
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    elements, size = sum(count for count, _ in sizes), sum(map(math.prod, sizes))
    print(f"{found} format: {len(sizes)} tensors, {elements:,} elements, {size:,} bytes")
    return None
