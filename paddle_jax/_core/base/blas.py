"""Limits NumPy's BLAS threads. They spin while they wait, so one busy core makes a product ten times slower."""

import functools
from collections.abc import Callable
from typing import Any

from . import machine


@functools.cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


def threads() -> int:
    """How many threads BLAS may use now; if it does not say, the cores."""
    counts = [library.get_num_threads() or 1 for library in _libraries()]
    return min(counts) if counts else machine.cores()


def limit(count: int) -> None:
    for library in _libraries():
        library.set_num_threads(min(count, library.get_num_threads() or 1))


def with_threads(count: Callable[[int], int], function: Callable[..., Any], *args: Any) -> Any:
    """Call `function` with `count(threads)` BLAS threads in place of `threads`."""
    lowered = [(library, threads) for library in _libraries() if (threads := library.get_num_threads() or 1) > 1]
    try:
        for library, threads in lowered:
            library.set_num_threads(count(threads))
        return function(*args)
    finally:
        for library, threads in lowered:
            library.set_num_threads(threads)


def just_one(threads: int) -> int:
    return 1


def all_but_one(threads: int) -> int:
    return threads - 1
