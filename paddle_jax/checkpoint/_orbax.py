"""Orbax, loaded on first use, and leaving the program's logging as it was."""

from __future__ import annotations

import concurrent.futures
import contextlib
import logging
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import jax
import numpy as np

from .._core.base import forks, settings

# Zarr 3 puts an index of 20 bytes after the data of a shard with one chunk.
_SHARD_INDEX_BYTES = 20
_SAMPLE_BYTES = 4096
_CHECK_SECONDS = 0.2
# Paths that Orbax or TensorStore take for a URL or for their own, or cannot encode.
_MISREAD_PATH = re.compile(r":/|\\|^/(gs|gcs|s3|az|bigstore)/|\.orbax-checkpoint-tmp|\.__lock/|[\ud800-\udfff]")
_lock = threading.RLock()
_forked_with_threads = False


def _note_fork() -> None:
    global _forked_with_threads
    _forked_with_threads = "tensorstore" in sys.modules


forks.in_child(_note_fork)


def can_write(folder: Path) -> bool:
    """Orbax needs a plain path, and thread pools, which neither survive a fork nor start as Python exits."""
    if settings.forked or _forked_with_threads or _MISREAD_PATH.search(folder.as_posix()):
        return False
    if jax.process_count() > 1:  # its save would wait for the other processes, even with `active_processes`
        return False
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            pool.submit(int)
    except RuntimeError:
        return False
    return True


def _is_not_from_orbax(record: logging.LogRecord) -> bool:
    """Passes all but Orbax's own records; its errors are raised as well as logged."""
    return f"{os.sep}orbax{os.sep}" not in record.pathname


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """Orbax logs every step through absl, which calls `logging.basicConfig` if the program has not."""
    import absl.logging

    logger = absl.logging.get_absl_logger()
    before = list(logging.root.handlers)
    logger.addFilter(_is_not_from_orbax)
    try:
        yield
    finally:
        logger.removeFilter(_is_not_from_orbax)
        for handler in [] if before else logging.root.handlers[:1]:
            if type(handler) is logging.StreamHandler and _has_basic_format(handler):
                logging.root.removeHandler(handler)


def _has_basic_format(handler: logging.Handler) -> bool:
    return getattr(handler.formatter, "_fmt", None) == logging.BASIC_FORMAT


def write(folder: Path, blocks: Sequence[np.ndarray]) -> list[Path] | None:
    """Save flat uint8 arrays as a new Orbax checkpoint. Returns the file that starts with each one's bytes.

    None if another thread is using Orbax: a signal handler on that thread may be waiting for this save.
    """
    if not _lock.acquire(blocking=False):
        return None
    try:
        return _write(folder, blocks)
    finally:
        _lock.release()


def _write(folder: Path, blocks: Sequence[np.ndarray]) -> list[Path]:
    leaves = {f"block{number}": block for number, block in enumerate(blocks)}
    with _quiet():
        from orbax.checkpoint import v1 as orbax

        context = orbax.Context()
        context.array.saving.use_ocdbt = False
        context.array.saving.use_zarr3 = True
        context.array.saving.use_compression = False
        context.memory.deepcopy_host_arrays = False
        try:
            with context:
                orbax.save(folder, leaves)
        except ValueError as error:  # how TensorStore reports a full disk
            raise OSError(str(error).partition(" [")[0]) from error
    files = [folder / "state" / key / "c" / "0" for key in leaves]
    if not all(map(_starts_with, files, blocks)):
        raise RuntimeError(
            "This version of Orbax lays its files out in an unknown way, so nothing was saved. "
            'Install orbax-checkpoint 0.12, or save with format="paddle".'
        )
    return files


def _watched(work: Callable[[], Any], check: Callable[[], None]) -> Any:
    """Orbax waits 20 minutes for a process that has died. So it works on a thread, while `check` may raise."""
    outcome: concurrent.futures.Future[Any] = concurrent.futures.Future()

    def run() -> None:
        try:
            with _quiet(), jax.enable_x64(True):
                outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="paddle_jax.orbax", daemon=True).start()
    while not concurrent.futures.wait([outcome], _CHECK_SECONDS).done:
        check()
    return outcome.result()


def start_sharded_save(folder: Path, arrays: dict[str, Any], check: Callable[[], None]) -> Callable[[], None]:
    """Copy this process's parts of the arrays and start writing them. Returns a function that waits."""
    with _lock:
        with _quiet():
            from orbax.checkpoint import v1 as orbax
        response = _watched(lambda: orbax.save_async(folder, arrays), check)
    return lambda: _watched(response.result, check)


def load_sharded(folder: Path, targets: dict[str, Any], check: Callable[[], None]) -> dict[str, Any]:
    """The chosen arrays of a checkpoint, each laid out like its target."""

    def load() -> Any:
        from orbax.checkpoint import v1 as orbax

        context = orbax.Context()
        context.pytree.loading.partial_load = True
        with context:
            return orbax.load(folder, targets)

    with _lock:
        return _watched(load, check)  # type: ignore[no-any-return]


def _starts_with(file: Path, block: np.ndarray) -> bool:
    if not file.is_file() or file.stat().st_size != block.size + _SHARD_INDEX_BYTES:
        return False
    with file.open("rb") as stream:
        return stream.read(min(_SAMPLE_BYTES, block.size)) == block[:_SAMPLE_BYTES].tobytes()
