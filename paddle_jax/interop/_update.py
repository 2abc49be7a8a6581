"""Copies values by name between Layers, NNX modules and the dicts from `split`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .._core.access import array_of, dtype_of
from .._core.dispatch.convert import as_tensor
from .._core.tensor import Tensor
from ..nn import Layer
from ._arrays import is_key
from ._pure import named_tensors


def _slots(holder: Any) -> tuple[dict[str, Any], set[str]]:
    """The tensors or variables of a Layer or module, and which are random state that the other may lack."""
    if isinstance(holder, Layer):
        return named_tensors(holder), set()
    from flax import nnx

    from ._from_nnx import named_members

    if not isinstance(holder, nnx.Module):
        raise TypeError(f"update works on a Layer or a flax.nnx.Module, got {type(holder).__name__}.")
    members = named_members(holder)
    return members, {name for name, each in members.items() if isinstance(each, nnx.RngState)}


def _content(slot: Any) -> Any:
    return slot.get_value() if hasattr(slot, "get_value") and not isinstance(slot, Tensor) else slot


def _on_host(slot: Any) -> np.ndarray:
    array = _content(slot)
    if isinstance(array, Tensor):
        return array_of(array)
    return np.asarray(jax.random.key_data(array) if is_key(array) else array)


def _write_module(module: Any, arrays: Mapping[str, np.ndarray]) -> None:
    from flax import nnx

    def new(path: tuple[Any, ...], member: Any) -> Any:
        old, array = _content(member), arrays.get(".".join(map(str, path)))
        if array is None:
            return old
        if is_key(old):
            return jax.random.wrap_key_data(jnp.asarray(array.copy()), impl=jax.random.key_impl(old))
        return jnp.asarray(array.astype(jnp.result_type(old)))

    nnx.update(module, nnx.map_state(new, nnx.state(module)))


def update(target: Any, *sources: Any) -> None:
    """Copy values into a Layer or NNX module, by name and in its own dtypes.

    A source is a dict from `split`, or the result of `to_nnx` or `from_nnx`. An unknown name or a wrong shape
    raises before anything is written.
    """
    slots = _slots(target)[0]
    arrays: dict[str, np.ndarray] = {}
    for source in sources:
        given, optional = (source, set()) if isinstance(source, Mapping) else _slots(source)
        if unknown := given.keys() - slots.keys() - optional:
            raise KeyError(f"update: {type(target).__name__} has nothing named {sorted(unknown)}.")
        arrays |= {name: _on_host(each) for name, each in given.items() if name in slots}
    for name, array in arrays.items():
        old = _content(slots[name])
        if array.shape != (shape := tuple(np.shape(jax.random.key_data(old) if is_key(old) else old))):
            raise ValueError(f"update: {name} has shape {list(shape)}, but its new value has {list(array.shape)}.")
    if not isinstance(target, Layer):
        return _write_module(target, arrays)
    for name, array in arrays.items():
        slots[name].set_value(as_tensor(array.astype(dtype_of(slots[name]))))
    return None
