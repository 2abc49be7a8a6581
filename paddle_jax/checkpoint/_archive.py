"""What `paddle.save` writes: Paddle's pickle and a zip of an Orbax checkpoint, around the same bytes.

Paddle and `pickle` follow the opcodes, and Orbax the members. `paddle.load` follows the manifest, which also tells
apart what Paddle's pickle cannot, such as uint16 and bfloat16.
"""

from __future__ import annotations

import json
from typing import IO, Any

from .._core.ir.value import Value
from .._version import __version__
from . import _container, _orbax_layout, _pickle_writer
from ._buffers import Source
from ._contents import Contents, dtype_name, named_dtype
from ._errors import Refusal, too_deep

FORMAT_VERSION = 2
MANIFEST = "manifest.json"


def write(contents: Contents, stream: IO[bytes]) -> None:
    """Fill the empty, seekable `stream`."""
    file, paths, arrays = _container.Writer(stream), _orbax_layout.array_paths(contents), []
    for position, value in enumerate(contents.arrays):
        member = f"block{position}"
        if position in paths:
            name, description, member = _orbax_layout.array_files(paths[position], value.shape, value.dtype)
            file.add_file(name, description)
        arrays.append([dtype_name(value.dtype), value.shape, *file.add_block(member, value.numpy())])
    for name, data in _orbax_layout.tree_files(list(paths.values())):
        file.add_file(name, data)
    file.add_opcodes(_pickle_writer.opcodes(contents))
    manifest = {
        "format": "paddle_jax",
        "version": FORMAT_VERSION,
        "writer": f"paddle_jax {__version__}",
        "arrays": arrays,
        "structure": contents.structure,
    }
    text = json.dumps(manifest, ensure_ascii=False, separators=(",", ":"))
    file.finish(MANIFEST, text.encode("utf-8", "surrogatepass"))


def parse_manifest(data: bytes) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(data.decode("utf-8", "surrogatepass"))
    except RecursionError:
        raise too_deep() from None
    if manifest["version"] > FORMAT_VERSION:
        raise Refusal(
            f"it has format version {manifest['version']}, from {manifest.get('writer', 'a newer release')}, and "
            f"paddle_jax {__version__} reads up to version {FORMAT_VERSION}; upgrade paddle-jax"
        )
    return manifest


def read(source: Source) -> Contents:
    """Check and read the checkpoint at the start of `source`, and move past it."""
    file = _container.Reader(source)
    manifest = parse_manifest(file.index)
    arrays = [
        Value(file.take_array(_container.Block(*block), shape, named_dtype(dtype)))
        for dtype, shape, *block in manifest["arrays"]
    ]
    file.finish()
    return Contents(manifest["structure"], arrays)
