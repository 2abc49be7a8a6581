"""Tensors as JAX arrays and back, alone or in any pytree."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes, trees
from .._core.access import value_of
from .._core.dispatch.convert import as_tensor
from .._core.runtime import exchange, jax_trace
from .._core.runtime.traced import Traced
from .._core.tensor import Tensor
from ._parts import as_one, too_large
from ._recorder import is_traced, tracer_of

ARRAYS = (Tensor, jax.Array, np.ndarray, np.generic)


def is_key(array: Any) -> bool:
    return isinstance(array, jax.Array) and jnp.issubdtype(array.dtype, jax.dtypes.prng_key)


def as_array(tensor: Tensor) -> jax.Array:
    if is_traced(tensor):
        return tracer_of(tensor)
    jax_trace.notice()
    value = value_of(tensor)
    if type(value) is Traced:  # it has the derivative of a traced one
        return as_one(value.parts, value)  # type: ignore[no-any-return]
    dtype = jax.dtypes.canonicalize_dtype(value.dtype)
    if dtype == value.dtype:
        return exchange.lend(value)  # type: ignore[no-any-return]
    array = exchange.lend(value)
    with jax.core.eval_context(), jax.enable_x64(True):
        # On the host where possible, which compiles nothing.
        wide = array if len(array.sharding.device_set) > 1 else value.numpy()
        narrow = wide.astype(dtype)
        if dtype in dtypes.INTEGERS and (narrow != wide).any():
            raise too_large(value.dtype)
        return narrow if isinstance(narrow, jax.Array) else jax.device_put(narrow)  # type: ignore[no-any-return]


def to_jax(tree: Any) -> Any:
    """`tree` with each Tensor as a `jax.Array` over the same memory. Gradients stay behind.

    The arrays keep their values whatever happens to the tensors. In JAX's 32-bit mode, 64-bit tensors are
    converted, and integers that do not fit raise.
    """
    return trees.mapped(lambda leaf: as_array(leaf) if isinstance(leaf, Tensor) else leaf, tree)


def from_jax(tree: Any) -> Any:
    """`tree` with each `jax.Array` as a Tensor of the same dtype, over the same memory."""
    return trees.mapped(lambda leaf: as_tensor(leaf) if isinstance(leaf, jax.Array) else leaf, tree)


@dataclasses.dataclass(frozen=True)
class _Gap:
    """Where an array was. A random key travels as its bits."""

    key_kind: Any = None

    def filled(self, array: Any) -> Any:
        is_bits = self.key_kind is not None and not isinstance(array, Tensor)
        return jax.random.wrap_key_data(array, impl=self.key_kind) if is_bits else array


@jax.tree_util.register_static
@dataclasses.dataclass(frozen=True)
class Skeleton:
    """A pytree without its arrays: what a trace depends on besides their shapes and dtypes."""

    structure: Any
    # With their types, since 1, 1.0 and True are equal.
    leaves: tuple[tuple[Any, type], ...]

    def filled(self, arrays: Sequence[Any]) -> Any:
        rest = iter(arrays)
        return self.structure.unflatten(
            [leaf.filled(next(rest)) if kind is _Gap else leaf for leaf, kind in self.leaves]
        )


def partition(tree: Any) -> tuple[list[Any], Skeleton]:
    """The arrays and tensors of a pytree, and the rest of it."""
    leaves, structure = trees.flatten(tree)
    arrays: list[Any] = []
    rest = []
    for leaf in leaves:
        if is_key(leaf):
            arrays.append(jax.random.key_data(leaf))
            leaf = _Gap(jax.random.key_impl(leaf))
        elif isinstance(leaf, ARRAYS):
            arrays.append(leaf)
            leaf = _Gap()
        elif isinstance(leaf, list):  # a tensor's shape
            leaf = tuple(leaf)
        elif type(leaf).__hash__ is None:
            raise TypeError(
                f"A {type(leaf).__name__} cannot pass between Paddle and JAX: it is not an array, a pytree "
                "or hashable. Use a dict or a NamedTuple, or register it with jax.tree_util."
            )
        rest.append((leaf, type(leaf)))
    return arrays, Skeleton(structure, tuple(rest))
