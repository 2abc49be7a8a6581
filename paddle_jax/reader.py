"""Decorators for readers: functions that return an iterator over samples. `paddle.io` is their successor."""

import functools
import itertools
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

__all__ = ["batch", "cache", "chain", "firstn", "map_readers", "shuffle"]

_Reader: TypeAlias = Callable[[], Iterable[Any]]


def batch(reader: _Reader, batch_size: int, drop_last: bool = False) -> Callable[[], Iterator[list[Any]]]:
    """A reader of lists of `batch_size` samples."""
    size = int(batch_size)
    if size <= 0:
        raise ValueError(f"batch_size must be positive, got {batch_size}.")

    def batches() -> Iterator[list[Any]]:
        samples = iter(reader())
        while len(group := list(itertools.islice(samples, size))) >= (size if drop_last else 1):
            yield group

    return batches


def shuffle(reader: _Reader, buf_size: int) -> _Reader:
    """Shuffles each run of `buf_size` samples, with Python's `random`."""

    def shuffled() -> Iterator[Any]:
        for group in batch(reader, max(buf_size, 1))():
            random.shuffle(group)
            yield from group

    return shuffled


def cache(reader: _Reader) -> _Reader:
    """Reads everything now, and replays it from memory."""
    return functools.partial(iter, tuple(reader()))


def chain(*readers: _Reader) -> _Reader:
    return lambda: itertools.chain.from_iterable(each() for each in readers)


def firstn(reader: _Reader, n: int) -> _Reader:
    return lambda: itertools.islice(reader(), n)


def map_readers(func: Callable[..., Any], *readers: _Reader) -> _Reader:
    return lambda: map(func, *(each() for each in readers))
