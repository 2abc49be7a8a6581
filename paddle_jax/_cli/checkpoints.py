"""`paddle-jax convert` and `paddle-jax inspect`."""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._core.access import value_of
from .._core.tensor import Tensor
from ..checkpoint import _loading, _saving, _trees
from . import graphs


def add_commands(commands: Any) -> None:
    convert = commands.add_parser("convert", help="rewrite a checkpoint in another format")
    convert.add_argument("source")
    convert.add_argument("target", help="may be the source itself")
    convert.add_argument(
        "--to",
        choices=["paddle", "safetensors"],
        help="by default paddle, which is what paddle.save writes",
    )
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


def _convert(options: argparse.Namespace) -> None:
    tree, found, _ = _loading.read(options.source, options.allow_pickle)
    wanted = options.to or "paddle"
    if wanted == "safetensors":
        tensors = _trees.replace(tree, _trees.is_numeric_array, _trees.from_paddle_array)
        _saving.save(tensors, options.target, safetensors=True)
    else:
        _saving.save(tree, options.target)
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
    tree, found, _ = _loading.read(options.file, options.allow_pickle)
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
