"""Pickles that real Paddle loads."""

from __future__ import annotations

import pickle
from collections.abc import Iterable
from typing import IO, Any

import numpy as np

from .._core import dtypes
from .._core.access import array_of, dtype_of
from .._core.random import GeneratorState
from .._core.tensor import Size, Tensor
from . import _random_state, _trees

# Protocols 2 and 3 cannot hold a huge array, so Paddle cuts those above this size.
_SLICE_BYTES = 2**30 - 1
_FORGET_FROM_BYTES = 1 << 16


def _portable(array: np.ndarray) -> np.ndarray:
    if array.dtype in dtypes.FLOATS and array.dtype.itemsize == 1:
        raise TypeError(f"Paddle's pickles cannot hold {array.dtype.name}; use safetensors=True, or astype().")
    return array.view(np.uint16) if array.dtype == dtypes.BFLOAT16 else array


def _tensor_array(tensor: Tensor) -> np.ndarray:
    if dtype_of(tensor) == dtypes.UINT16:
        raise TypeError("Paddle would load a uint16 tensor as bfloat16; convert it with astype('int32').")
    return _portable(array_of(tensor))


# The pure-Python pickler, since the one in C can only name classes that it can import.
class _Pickler(pickle._Pickler):
    write: Any

    def _save_paddle_object(self, module: str, name: str, state: Any) -> None:
        self.write(pickle.GLOBAL + f"{module}\n{name}\n".encode() + pickle.EMPTY_TUPLE + pickle.NEWOBJ)
        self.save(state)
        self.write(pickle.BUILD)

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        if type(obj) is GeneratorState:
            return self._save_paddle_object(
                "paddle.base.libpaddle", "GeneratorState", _random_state.to_paddle(obj)
            )
        if type(obj) is dtypes.dtype:
            return self._save_paddle_object("paddle", "dtype", obj.value)
        if isinstance(obj, Tensor):
            obj = (obj.name, _tensor_array(obj))
        elif type(obj) is Size:
            obj = list(obj)
        elif type(obj) is np.ndarray:
            obj = _portable(obj)
        elif isinstance(obj, np.generic) and obj.dtype in dtypes.FLOATS and obj.dtype.kind != "f":
            obj = np.float32(obj)
        super().save(obj, save_persistent_id)  # type: ignore[misc]

    def memoize(self, obj: Any) -> None:
        # The memo would keep a copy of every array's bytes, alone and in its state, until the end of the file.
        data = obj[-1] if type(obj) is tuple and obj else obj
        if not (type(data) is bytes and len(data) >= _FORGET_FROM_BYTES):
            super().memoize(obj)  # type: ignore[misc]


def _stops_paddle(node: Any) -> bool:
    known = type(node).__name__ in ("dict", "OrderedDict", "list", "tuple", "set")
    return isinstance(node, Iterable) and not known and not isinstance(node, _ITERABLE_LEAVES)


_ITERABLE_LEAVES = (str, np.ndarray, Tensor, Size, GeneratorState)


def _slice_big_arrays(state: dict[Any, Any]) -> None:
    table = {}
    for key, array in list(state.items()):
        if type(array) is np.ndarray and array.size > (limit := _SLICE_BYTES // array.itemsize):
            flat = state.pop(key).reshape(-1)
            slices = {
                f"{key}@@.{start // limit}": flat[start : start + limit] for start in range(0, flat.size, limit)
            }
            table[key] = {"OriginShape": array.shape, "slices": list(slices)}
            state.update(slices)
    if table:
        state[_trees.SLICE_TABLE] = table


def write(tree: Any, stream: IO[bytes], protocol: int) -> None:
    plain = _trees.as_pickled(tree, _tensor_array)
    if _trees.is_state_dict(tree):
        if protocol < 4:
            _slice_big_arrays(plain)
    elif refused := _trees.find(tree, _stops_paddle):
        raise NotImplementedError(
            f"Real Paddle cannot load a {type(refused[0]).__name__}: its containers are dict, OrderedDict, list, "
            'tuple and set. Convert it, or save with format="paddle_jax".'
        )
    _Pickler(stream, protocol).dump(plain)
