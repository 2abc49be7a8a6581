"""Brings arrays to the padded shapes that a program takes, or back to their own."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import jax
import numpy as np
from jax import lax

from ...base.cache import Cache
from ...ir.padded import Padded
from ...ir.value import Shape
from . import disk_cache

# A device needs a program for each change of shape. Until a way through the host has cost as much, that is taken.
_PROGRAM_BYTES, _LEAST_TRIP_BYTES = 128 << 20, 4 << 20
_programs: Cache[tuple[Any, ...], Any] = Cache(128)
_trips: Cache[tuple[Any, ...], int] = Cache(1024)


def forget_all() -> None:
    _programs.clear()
    _trips.clear()


def resized(x: Any, shape: Shape) -> Any:
    """A traced array, cut off or filled up at the end of each axis."""
    return lax.pad(x, np.zeros((), x.dtype), [(0, new - old, 0) for old, new in zip(x.shape, shape)])


def _resized_on_host(x: Any, shape: Shape) -> np.ndarray:
    shared = tuple(map(slice, map(min, x.shape, shape)))
    result = np.zeros(shape, x.dtype)
    result[shared] = np.asarray(x)[shared]
    return result


def _program(arrays: Sequence[jax.Array], shapes: Sequence[Shape]) -> Any:
    key = (arrays[0].device, *[(x.shape, x.dtype) for x in arrays], *shapes)
    if (found := _programs.get(key)) is None:
        moved = _trips[key] = (_trips.get(key) or 0) + max(_LEAST_TRIP_BYTES, sum(x.nbytes for x in arrays))
        if moved < _PROGRAM_BYTES:
            return functools.partial(_each, _resized_on_host, shapes)
        lowered = jax.jit(functools.partial(_each, resized, shapes)).lower(*arrays)
        found = _programs[key] = disk_cache.load_or_compile(lowered, arrays[0].device).run
    return found


def _each(resize: Any, shapes: Sequence[Shape], *arrays: Any) -> list[Any]:
    return list(map(resize, arrays, shapes))


def fitted(arrays: Sequence[Any], shapes: Mapping[int, Shape]) -> list[Any]:
    """`arrays`, with those at the positions in `shapes` stored in these."""
    found, on_device = list(arrays), {}
    for position, shape in shapes.items():
        x = found[position] = x.stored if type(x := arrays[position]) is Padded else x
        if x.shape != shape and type(x) is np.ndarray:
            found[position] = _resized_on_host(x, shape)
        elif x.shape != shape:
            on_device[position] = x
    if on_device:
        given = list(on_device.values())
        with jax.enable_x64(True):
            results = _program(given, [shapes[position] for position in on_device])(*given)
        for position, result in zip(on_device, results):
            found[position] = result
    return found


def unpadded(arrays: Sequence[Any]) -> list[Any]:
    return fitted(arrays, {position: x.shape for position, x in enumerate(arrays) if type(x) is Padded})
