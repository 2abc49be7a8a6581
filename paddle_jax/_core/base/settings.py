"""The engine's switches, read from the environment once."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

MODES = ("auto", "host", "compiled", "immediate")


def _valid_mode(name: str) -> str:
    if name not in MODES:
        raise ValueError(f"the engine mode (PADDLE_JAX_ENGINE) must be one of {', '.join(MODES)}; got {name!r}")
    return name


def _cache_limit() -> int:
    text = os.environ.get("PADDLE_JAX_CACHE_MB") or "1024"
    if not text.isdecimal():
        raise ValueError(f"PADDLE_JAX_CACHE_MB must be a whole number of megabytes, got {text!r}")
    return int(text) << 20


def _cache_folder() -> Path:
    if chosen := os.environ.get("PADDLE_JAX_CACHE_DIR"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "paddle_jax").absolute()


mode = _valid_mode(os.environ.get("PADDLE_JAX_ENGINE") or "auto")
cache_limit = _cache_limit()
cache_folder = _cache_folder()
tune_allocator = os.environ.get("PADDLE_JAX_TUNE_MALLOC") != "0"
tune_threads = os.environ.get("PADDLE_JAX_TUNE_THREADS") != "0"
cpu_amp = os.environ.get("PADDLE_JAX_CPU_AMP", "0") not in ("", "0")
# True in a loader's worker, and in any child forked after JAX started its threads, where XLA would hang.
forked = False


def set_mode(name: str) -> None:
    """Choose how ops run from now on: "auto", "host", "compiled" or "immediate"."""
    global mode
    mode = _valid_mode(name)


def compiles() -> bool:
    """Whether XLA programs may run at all."""
    return not forked and mode not in ("host", "immediate")


def get_mode() -> str:
    """The current engine mode."""
    return mode


@contextlib.contextmanager
def using_mode(name: str) -> Iterator[None]:
    """Use an engine mode inside a `with` block. The mode is process-wide."""
    before = mode
    set_mode(name)
    try:
        yield
    finally:
        set_mode(before)


@contextlib.contextmanager
def using_cpu_amp(enabled: bool = True) -> Iterator[None]:
    """Let `paddle.amp` take effect on the CPU inside a `with` block. The switch is process-wide."""
    global cpu_amp
    before, cpu_amp = cpu_amp, bool(enabled)
    try:
        yield
    finally:
        cpu_amp = before
