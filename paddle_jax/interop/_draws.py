"""Paddle's random numbers from a JAX key."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import jax
import numpy as np
from jax import lax

from .._core import random
from .._core.base.recorder import Recorder, current
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import Array, Scalar, op
from .._core.runtime import jax_trace
from .._core.tensor import Tensor


@op
def _nth_key(words: Array, count: Scalar) -> Array:
    first = random.skipping(lax.bitcast_convert_type(words, np.uint64), count)
    return (random.bits(first, ()) >> np.uint64(1)).astype(np.int64)


class KeyStream(Recorder):
    def __init__(self, words: Tensor) -> None:
        self._words, self.count = words, 0
        self.is_traced = jax_trace.current_trace() is not None

    def random_key(self, draw: Callable[[], int]) -> Tensor:
        self.count += 1
        return _nth_key(self._words, self.count)  # type: ignore[no-any-return]


class _Keys(threading.local):
    stream: KeyStream | None = None


keys = _Keys()


def words_of(key: Any) -> jax.Array:
    return jax.random.bits(key, (2,), np.uint32)


@contextlib.contextmanager
def streaming(words: Tensor) -> Iterator[KeyStream]:
    jax_trace.notice()
    before, keys.stream = keys.stream, (stream := KeyStream(words))
    try:
        if jax_trace.here.recorder is None:
            current.top.interrupt("draws from a JAX key")
        with current.top.using("keys", None if jax_trace.here.recorder else stream):
            yield stream
    finally:
        keys.stream = before


@contextlib.contextmanager
def random_from(key: jax.Array) -> Iterator[None]:
    """Inside a `with` block, dropout and Paddle's other draws come from a JAX key, which may be traced."""
    with streaming(as_tensor(words_of(key))):
        yield
