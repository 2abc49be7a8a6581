"""RNG state to and from the form that Paddle pickles: device, seed, offset and a Mersenne Twister as text.

The two generators differ, so a state from the other side gives a repeatable stream, but not the same numbers.
"""

from __future__ import annotations

import hashlib
import struct
from typing import Any

from .._core.random import GeneratorState

_TWISTER_WORDS = 312
_CPU = -1


def to_paddle(state: GeneratorState) -> tuple[int, int, int, list[int]]:
    noise = hashlib.shake_128(f"{state.seed} {state.draws}".encode()).digest(8 * _TWISTER_WORDS)
    words = [*struct.unpack(f"<{_TWISTER_WORDS}Q", noise), _TWISTER_WORDS]
    return _CPU, state.seed, state.draws, list(" ".join(map(str, words)).encode())


def from_paddle(pickled: tuple[Any, ...]) -> GeneratorState:
    _, seed, offset = pickled[:3]
    twister = pickled[3] if len(pickled) > 3 else []  # Paddle 2 keeps none
    state = GeneratorState(int(seed), int(offset))
    if to_paddle(state)[-1] == twister:  # it came from here
        return state
    position = hashlib.shake_128(b"%d %b" % (offset, bytes(iter(twister)))).digest(7)
    return GeneratorState(state.seed, int.from_bytes(position))
