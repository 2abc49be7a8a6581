"""What `paddle.device` and `paddle.cuda` offer under PyTorch's names."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import jax

from .. import _higher
from .._core import random
from .._core.random import GeneratorState


def get_rng_state(device: Any = None) -> GeneratorState:
    """The position in the random stream, which all devices share."""
    return random.default_generator.get_state()


def set_rng_state(new_state: GeneratorState, device: Any = None) -> None:
    random.default_generator.set_state(new_state)


def manual_seed(seed: int) -> None:
    random.default_generator.manual_seed(int(seed))


def is_current_stream_capturing() -> bool:
    """Never: XLA makes its own CUDA graphs, out of Python's sight."""
    return False


def ipc_collect() -> None:
    """Nothing to free: no device memory is lent to other processes."""


def _autocast(enabled: bool = True, dtype: Any = "float16", cache_enabled: bool = True) -> Any:
    return _higher.auto_cast(enabled, dtype=dtype)


_ranges: list[Any] = []


def _range_push(msg: str) -> None:
    _ranges.append(jax.profiler.TraceAnnotation(msg))
    _ranges[-1].__enter__()


def _range_pop() -> None:
    if _ranges:
        _ranges.pop().__exit__(None, None, None)


amp = SimpleNamespace(autocast=_autocast, autocast_mode=SimpleNamespace(autocast=_autocast))
nvtx = SimpleNamespace(range_push=_range_push, range_pop=_range_pop)
