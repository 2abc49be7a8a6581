"""`jax.tree` with tensors as leaves. JAX itself looks into a Tensor, and finds an array."""

import functools

import jax

from .tensor import Tensor


def is_tensor(node: object) -> bool:
    return isinstance(node, Tensor)


flatten = functools.partial(jax.tree.flatten, is_leaf=is_tensor)
leaves = functools.partial(jax.tree.leaves, is_leaf=is_tensor)
mapped = functools.partial(jax.tree.map, is_leaf=is_tensor)
