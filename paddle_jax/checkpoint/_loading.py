"""`paddle.load`: tells a file's format by its content, and gives back what Paddle would."""

from __future__ import annotations

import contextlib
import errno
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from .._core.base import tracebacks
from .._core.base.interrupts import is_intrusion
from .._core.dispatch.convert import from_host
from .._core.tracing.capture import not_repeatable
from . import (
    _archive,
    _background,
    _binary,
    _container,
    _graphs,
    _orbax_folder,
    _pickle_reader,
    _safetensors,
    _trees,
    _version_1,
)
from ._buffers import Source
from ._contents import put_together
from ._errors import CheckpointError, EmptyCheckpointError, Refusal

Location: TypeAlias = str | os.PathLike[str] | IO[bytes]

_OPTIONS = ("return_numpy", "keep_name_table", "allow_pickle", "safetensors", "model_filename", "params_filename")
_FOREIGN = {
    b"version https://git-lfs": "a Git LFS pointer; run `git lfs pull` to fetch the file itself",
    b"PK\x03\x04": "a zip archive, such as a PyTorch checkpoint or a NumPy .npz file",
    b"\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19": "a PyTorch checkpoint",
    b"\x93NUMPY": "a NumPy .npy file; read it with numpy.load",
    b"\x89HDF": "an HDF5 file",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"<": "an HTML or XML page, perhaps from a download that failed",
}


class Saved(NamedTuple):
    """An object as it was saved, before arrays and tensors are converted for the caller."""

    tree: Any
    format: str
    is_state_dict: bool = False


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    """Whatever a reader stumbles over in a bad file becomes an error that names the file."""
    try:
        yield
    except Refusal as refusal:
        raise CheckpointError(f"Cannot load {name}: {refusal}.") from refusal.__cause__
    except (CheckpointError, MemoryError):
        raise
    except Exception as error:
        is_from_the_disk = isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)
        if is_from_the_disk or is_intrusion(error):
            raise
        raise CheckpointError(f"Cannot load {name}: it is damaged ({type(error).__name__}: {error}).") from error


def _read_any(source: Source, trusted: bool, whole_file: bool) -> Saved:
    head = source.peek(64)
    for magic, read_contents in ((_container.MAGIC, _archive.read), (_version_1.MAGIC, _version_1.read)):
        if head.startswith(magic) or magic.startswith(head):
            tree = put_together(read_contents(source), trusted=trusted)
            return Saved(tree, "paddle_jax", _trees.is_state_dict(tree))
    if _safetensors.recognises(head):
        return Saved(_safetensors.read(source), "safetensors")
    for start, what in _FOREIGN.items():
        if head.startswith(start):
            raise Refusal(f"it is not a Paddle checkpoint, but {what}")
    if _pickle_reader.recognises(head):
        tree, is_state_dict = _pickle_reader.read(source, trusted)
        return Saved(tree, "paddle", is_state_dict)
    if head.startswith(_binary.MAGIC):
        arrays = _binary.read_records(source) if whole_file else [_binary.read_record(source)]
        tensors = [from_host(array) for array in arrays]
        return Saved(tensors[0] if len(tensors) == 1 else tensors, "binary")
    if head.startswith(_orbax_folder.MAGIC):
        return Saved(_orbax_folder.read_manifest(source).as_paddles(), "sharded manifest")
    if _graphs.recognises(head):
        return Saved(_graphs.read_program(source.read()), "program")
    raise Refusal(f"it is not a checkpoint: no known format starts with {head[:12]!r}")


def _read_stream(stream: IO[bytes], name: str, trusted: bool, whole_file: bool) -> Saved:
    source = Source(stream)
    if not source.size:
        hint = "" if whole_file else " from its current position on; seek(0) goes back to the start"
        raise EmptyCheckpointError(f"Cannot load {name}: it is empty{hint}.")
    with _naming(name):
        return _read_any(source, trusted, whole_file)


def read(
    location: Location,
    allow_pickle: bool | None = None,
    model_filename: str | None = None,
    params_filename: str | None = None,
) -> Saved:
    trusted = os.environ.get("PADDLE_JAX_ALLOW_PICKLE") == "1" if allow_pickle is None else allow_pickle
    if not isinstance(location, str | os.PathLike):
        if not hasattr(location, "read"):
            raise ValueError(f"paddle.load reads from a path or a BytesIO, not a {type(location).__name__}.")
        _background.wait(location)
        name = repr(getattr(location, "name", f"<{type(location).__name__}>"))
        return _read_stream(location, name, trusted, whole_file=False)
    path = os.fsdecode(location)
    if Path(path).is_fifo():
        return _read_stream(io.BytesIO(Path(path).read_bytes()), repr(path), trusted, whole_file=True)
    _background.wait(resolved := Path(os.path.realpath(path)))
    if file := next(filter(os.path.isfile, (path, str(resolved))), None):  # `save` writes to the second
        with open(file, "rb") as stream:
            return _read_stream(stream, repr(path), trusted, whole_file=True)
    with _naming(repr(path)):
        if _graphs.is_saved_model(path, model_filename):
            return Saved(_graphs.read_parameters(path, model_filename, params_filename), "model")
        raise Refusal("it is a folder, and a checkpoint is one file" if os.path.isdir(path) else "no such file")


@tracebacks.hiding
def load(path: Location, **configs: Any) -> Any:
    """Read what `paddle.save` wrote, here or in real Paddle. The format is told by content.

    As in Paddle, the arrays of an object that holds no Tensor come back as Tensors. `return_numpy=True` gives
    arrays throughout, and `keep_name_table=True` adds a state dict's tensor names to it. Namespaces, and enums and
    dataclasses of imported modules, are rebuilt without running their code. Objects of other classes need
    `allow_pickle=True` or `PADDLE_JAX_ALLOW_PICKLE=1`.

    Args:
        path: A file's name or a `BytesIO`.
        configs: The options above, and `model_filename` and `params_filename` for a saved model's folder.

    Example:
        >>> import io
        >>> file = io.BytesIO()
        >>> paddle.save({"step": 3}, file)
        >>> paddle.load(io.BytesIO(file.getvalue()))
        {'step': 3}
    """
    not_repeatable("`paddle.load`")
    for option in configs:
        if option not in _OPTIONS:
            raise ValueError(f"paddle.load has no option {option!r}; it takes {', '.join(_OPTIONS)}.")
    tree, _, is_state_dict = read(
        path, configs.get("allow_pickle"), configs.get("model_filename"), configs.get("params_filename")
    )
    if is_state_dict and configs.get("keep_name_table"):
        tree[_trees.NAME_TABLE] = _trees.name_table(tree)
    if configs.get("return_numpy"):
        return _trees.replace(tree, _trees.is_tensor, _trees.array_taker())
    if is_state_dict or _trees.find(tree, _trees.is_tensor):
        return tree
    return _trees.replace(tree, _trees.is_numeric_array, _trees.from_paddle_array)


def unpickle(payload: bytes) -> Any:
    """What `pickle.load` calls for a file of version 1; the result is what it gives for Paddle's own file."""
    tree = read(_version_1.rewrapped(payload), allow_pickle=True).tree  # the caller already trusts the file
    return _trees.as_pickled(tree, _trees.array_taker())
