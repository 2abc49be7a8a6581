"""`paddle.save` and `paddle.async_save`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from .._core.base import leaving, tracebacks
from .._core.tensor import Tensor
from .._core.tracing.capture import not_repeatable
from . import _archive, _atomic, _background, _binary, _graphs, _pickle_writer, _safetensors
from ._contents import put_together, take_apart
from ._loading import Location

_FORMATS = ("paddle_jax", "paddle")
_OPTIONS = ("format", "use_binary_format", "safetensors", "pickle_protocol")


def _chosen_format(configs: dict[str, Any]) -> str:
    for option in configs:
        if option not in _OPTIONS:
            raise ValueError(f"paddle.save has no option {option!r}; it takes {', '.join(_OPTIONS)}.")
    chosen = configs.get("format") or _FORMATS[0]
    if chosen not in _FORMATS:
        raise ValueError(f"format must be {' or '.join(_FORMATS)}, got {chosen!r}.")
    binary = configs.get("use_binary_format", False)
    if not isinstance(binary, bool):
        raise TypeError(f"use_binary_format must be a bool, got {type(binary).__name__}.")
    return "binary" if binary else "safetensors" if configs.get("safetensors") else chosen


def _check_protocol(protocol: Any, configs: dict[str, Any]) -> None:
    if configs.get("pickle_protocol") is not None:
        warnings.warn("pickle_protocol is deprecated; pass protocol instead.", stacklevel=6)
        protocol = configs["pickle_protocol"]
    if not isinstance(protocol, int) or not 2 <= protocol <= 4:
        raise ValueError(f"protocol must be 2, 3 or 4, got {protocol!r}.")


def _writer(obj: Any, protocol: int, configs: dict[str, Any], *, for_later: bool) -> _atomic.Writer:
    """Take a snapshot of `obj`, and return the function that writes it."""
    chosen = _chosen_format(configs)
    _check_protocol(protocol, configs)
    if chosen == "binary" and not isinstance(obj, Tensor):
        raise NotImplementedError(f"use_binary_format=True saves one Tensor, not a {type(obj).__name__}.")
    if _graphs.is_program(obj):
        graph = obj._serialized(chosen)
        return lambda stream: stream.write(graph)
    contents = take_apart(obj, copy_arrays=for_later)
    if chosen == "binary":
        return lambda stream: _binary.write_record(contents.arrays[0].numpy(), stream)
    if chosen == "safetensors":
        tree = put_together(contents, trusted=True)
        return lambda stream: _safetensors.write(tree, stream)
    if chosen == "paddle":
        _pickle_writer.check_that_paddle_loads(obj, contents)
    return lambda stream: _archive.write(contents, stream)


def _prepare(
    obj: Any, path: Location, protocol: int, configs: dict[str, Any], *, for_later: bool
) -> tuple[Path | IO[bytes], Callable[[], None]]:
    """Check the arguments; returns the destination and the rest of the work."""
    not_repeatable("`paddle.save`")
    if not isinstance(path, str | os.PathLike) and not hasattr(path, "write"):
        raise ValueError(f"paddle.save writes to a path or a BytesIO, not a {type(path).__name__}.")
    write = _writer(obj, protocol, configs, for_later=for_later)
    if isinstance(path, str | os.PathLike):
        file = _atomic.resolve(os.fsdecode(path))
        turn = None if _atomic.is_special(file) else _atomic.Turn(file)
        return file, lambda: _atomic.write_file(file, write, turn)
    return path, lambda: _atomic.write_stream(path, write)


def _finish_now(destination: Path | IO[bytes], finish: Callable[[], None]) -> None:
    """A stream takes its saves in order. A file's last save replaces the others, and waits for none."""
    if not isinstance(destination, Path) or _atomic.is_special(destination):
        _background.wait(destination)
    finish()


def _finish_unsubmitted(destination: Path | IO[bytes], finish: Callable[[], None]) -> None:
    try:
        _finish_now(destination, finish)
    except Exception:
        if _background.is_exiting():  # Python only prints the error of an exit handler
            leaving.fail()
        raise


@tracebacks.hiding
def save(obj: Any, path: Location, protocol: int = 4, **configs: Any) -> None:
    """Write `obj` to one file or a `BytesIO`. If anything goes wrong, a file that was there stays whole.

    The file has checksums, and real Paddle and `pickle.load` read it: it is a pickle of protocol 4, whatever
    `protocol` says. `format="paddle"` raises if the object is one of the few that real Paddle cannot load.
    `use_binary_format=True` (one tensor) and `safetensors=True` (a dict of them) write those formats.

    Args:
        obj: A state dict, a tensor, or nested containers of them and of plain values.
        path: A file's name or a `BytesIO`.
        configs: The options above.

    Example:
        >>> import io
        >>> file = io.BytesIO()
        >>> paddle.save(paddle.nn.Linear(2, 2).state_dict(), file)
        >>> sorted(paddle.load(io.BytesIO(file.getvalue())))
        ['bias', 'weight']
    """
    _finish_now(*_prepare(obj, path, protocol, configs, for_later=False))


def async_save(obj: Any, path: Location, protocol: int = 4, sync_other_task: bool = False, **configs: Any) -> None:
    """`save` a snapshot of a dict or a tensor in the background, after the earlier ones. Exit waits for it.

    A failed write is raised by the next `async_save` or `clear_async_save_task_queue`, or else fails the program
    as it exits.
    """
    if not isinstance(obj, dict | Tensor):
        raise TypeError(f"async_save takes a dict or a Tensor, not a {type(obj).__name__}.")
    destination, finish = _prepare(obj, path, protocol, configs, for_later=True)
    try:
        if sync_other_task:
            _background.wait()
        _background.raise_failure()
    finally:  # an earlier failure is no reason to lose this checkpoint too
        if not _background.submit(destination, finish):
            _finish_unsubmitted(destination, finish)


def clear_async_save_task_queue() -> None:
    """Wait for every `async_save`, and raise the error of one that failed."""
    _background.wait()
    _background.raise_failure()
