"""Generated names such as `linear_0`. Checkpoints are keyed by them, so they count as Paddle's do."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Iterator


class UniqueNameGenerator:
    """Numbers each key from zero."""

    def __init__(self, prefix: str | None = None) -> None:
        self.prefix = prefix or ""
        self.ids: collections.Counter[str] = collections.Counter()

    def __call__(self, key: str) -> str:
        self.ids[key] += 1
        return f"{self.prefix}{key}_{self.ids[key] - 1}"


_generator = UniqueNameGenerator()


def generate(key: str) -> str:
    """`key` with the next number for it."""
    return _generator(key)


def switch(new_generator: UniqueNameGenerator | None = None) -> UniqueNameGenerator:
    """Count with another generator, or afresh; returns the one used so far."""
    global _generator
    before, _generator = _generator, new_generator or UniqueNameGenerator()
    return before


@contextlib.contextmanager
def guard(new_generator: UniqueNameGenerator | str | bytes | None = None) -> Iterator[None]:
    """Count afresh inside a `with` block; a string becomes the prefix of every name."""
    if isinstance(new_generator, bytes):
        new_generator = new_generator.decode()
    before = switch(UniqueNameGenerator(new_generator) if isinstance(new_generator, str) else new_generator)
    try:
        yield
    finally:
        switch(before)
