"""Sends batches to an accelerator before they are asked for, so that the copy overlaps the step before."""

import collections
import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import jax
import numpy as np

from .._core import dtypes, place
from .._core.access import value_of
from .._core.ir.value import Shape, Value
from .._core.tensor import Tensor, wrap
from ._batches import mapped_leaves

# Less than this is better left to NumPy's forms of ops, and to the step's own transfer.
_LEAST_BYTES = 1 << 16
# Ids and labels: on the host their range is checked without reading the device.
_INDEX_DTYPES = (dtypes.INT32, dtypes.INT64)
# Data of more shapes than this will be padded, which on the host takes no program.
_MOST_SHAPES = 2


def _uploaded(shapes: Iterator[set[Shape]], leaf: Any) -> Any:
    """`shapes` gives, for each leaf in turn, those that it has had."""
    seen = next(shapes)
    array = value_of(leaf).data if isinstance(leaf, Tensor) else None
    if type(array) is not np.ndarray or array.nbytes < _LEAST_BYTES or array.dtype in _INDEX_DTYPES:
        return leaf
    if len(seen) <= _MOST_SHAPES:
        seen.add(array.shape)
    if len(seen) > _MOST_SHAPES:
        return leaf
    with jax.enable_x64(True):
        return wrap(Value(jax.device_put(array, place.current_device())))  # does not wait for the copy


def on_device(batches: Iterator[Any], is_ready: Callable[[], bool], depth: int) -> Iterator[Any]:
    """`batches`, with up to `depth` more on their way. It never waits for a later one to give an earlier one."""
    ahead: collections.deque[Any] = collections.deque()
    failure: Exception | None = None
    has_more, shapes = True, collections.defaultdict[int, set[Shape]](set)
    while has_more or ahead:
        try:
            while has_more and (not ahead or (len(ahead) <= depth and is_ready())):
                upload = functools.partial(_uploaded, map(shapes.__getitem__, itertools.count()))
                ahead.append(mapped_leaves(next(batches), upload))
        except StopIteration:
            has_more = False
        except Exception as error:  # it comes in its turn
            has_more, failure = False, error
        if ahead:
            yield ahead.popleft()
    if failure is not None:
        raise failure
