"""Seeded randomness that is the same on NumPy and on XLA.

Element `i` of a draw is SplitMix64's output for the draw's key and `i`: a few integer operations, which fuse
into whatever uses them. A key is a run-time `Scalar`, so a new one never causes a recompile.
"""

from __future__ import annotations

import math
import secrets
import threading
from typing import Any, NamedTuple

import numpy as np

from . import dtypes
from .base import forks
from .base.recorder import current
from .dispatch.op import Array, Scalar, namespace
from .ir.value import Shape, quietly
from .runtime import jax_trace

_GOLDEN = 0x9E3779B97F4A7C15
_MASK = (1 << 64) - 1


def _mix(z: Any) -> Any:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


class GeneratorState(NamedTuple):
    seed: int
    draws: int

    def current_seed(self) -> int:
        return self.seed


class Generator:
    """A seed and a count of the draws made from it."""

    def __init__(self, seed: int = 0) -> None:
        self._lock = threading.Lock()
        self._state = GeneratorState(int(seed) & _MASK, 0)

    def manual_seed(self, seed: int) -> Generator:
        self.set_state(GeneratorState(int(seed) & _MASK, 0))
        return self

    def initial_seed(self) -> int:
        return self._state.seed

    def seed(self) -> int:
        """Start from a seed that nobody chose, and return it."""
        return self.manual_seed(secrets.randbits(53)).initial_seed()

    def random(self) -> int:
        return self._next_key()

    def get_state(self) -> GeneratorState:
        self._end_capture()
        return self._state

    def set_state(self, state: GeneratorState) -> None:
        self._end_capture()
        self._state = GeneratorState(*map(int, state))

    def _end_capture(self) -> None:
        if self is default_generator:
            current.top.interrupt("a use of the random generator's state")

    def _next_key(self) -> int:
        with self._lock:
            seed, draws = self._state
            self._state = GeneratorState(seed, draws + 1)
        return int(quietly(lambda: _mix(_mix(np.uint64(seed)) ^ np.uint64((draws + 1) * _GOLDEN & _MASK)))) >> 1


default_generator = Generator(secrets.randbits(63))
forks.in_child(lambda: setattr(default_generator, "_lock", threading.Lock()))


def next_key(seed: int | None = None) -> Any:
    """The key for one draw: the next of the global stream, or a fixed one for an op's own non-zero `seed`."""
    if seed:
        return Generator(seed)._next_key()
    jax_trace.notice()
    return current.top.random_key(default_generator._next_key)


def bits(key: Scalar, shape: Shape) -> Array:
    """64 random bits for each element."""
    xp = namespace(key)
    counters = xp.arange(math.prod(shape), dtype=np.uint64) * np.uint64(_GOLDEN)
    return _mix(counters + xp.asarray(key).astype(np.uint64)).reshape(shape)


def skipping(key: Scalar, count: Array) -> Array:
    """The key whose draw is that of `key` without its first `count` elements."""
    return namespace(key).asarray(key).astype(np.uint64) + count.astype(np.uint64) * np.uint64(_GOLDEN)


def _fraction(word: Array, digits: int, dtype: np.dtype) -> Array:
    """The top `digits` bits of 64 as a number in [0, 1)."""
    whole = (word >> np.uint64(64 - digits)).astype(np.int32 if digits < 32 else np.int64)
    return whole.astype(dtype) * dtype.type(2.0**-digits)


def uniform(key: Scalar, shape: Shape, dtype: np.dtype) -> Array:
    """Uniform on [0, 1)."""
    if dtype == dtypes.FLOAT64:
        return _fraction(bits(key, shape), 53, dtype)
    digits = {dtypes.FLOAT16: 11, dtypes.BFLOAT16: 8}.get(dtype, 24)  # any more could round up to 1
    return _fraction(bits(key, shape), digits, dtypes.FLOAT32).astype(dtype)


def normal(key: Scalar, shape: Shape, dtype: np.dtype) -> Array:
    """Standard normal, by the Box-Muller transform."""
    xp = namespace(key)
    if dtype == dtypes.FLOAT64:
        radius, angle = uniform(key, (2, *shape), dtype)
    else:
        word = bits(key, shape)
        radius, angle = _fraction(word, 24, dtypes.FLOAT32), _fraction(word << np.uint64(32), 24, dtypes.FLOAT32)
    return (xp.sqrt(-2 * xp.log(1 - radius)) * xp.cos(2 * math.pi * angle)).astype(dtype)
