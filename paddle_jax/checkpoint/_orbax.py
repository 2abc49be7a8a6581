"""Orbax, for arrays that lie on a mesh: loaded on first use, and leaving the program's logging as it was."""

from __future__ import annotations

import concurrent.futures
import contextlib
import logging
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jax

_CHECK_SECONDS = 0.2
_lock = threading.RLock()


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
