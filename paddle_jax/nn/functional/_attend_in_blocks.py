"""Attention on long sequences, a block of scores at a time. The backward pass computes each block again."""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from ..._core import dtypes, place, random
from ..._core.dispatch.op import Array, Scalar
from ..._core.ir.outline import is_padded

# Fewer scores than this, in a head or in all, are stored: that is faster, and they are small beside the rest.
LEAST_IN_A_HEAD, LEAST_IN_ALL = 1 << 20, 1 << 26
BLOCK = 1 << 24


def applies(query: Array, key: Array) -> bool:
    """For arrays of `[batch, heads, length, size]`."""
    scores = (*query.shape[:3], key.shape[2])
    if not isinstance(query, jax.Array) or place.traits().on_host:
        return False
    if not is_padded(*scores) and any(type(size) is not int for size in scores):
        return False
    return math.prod(scores[2:]) >= LEAST_IN_A_HEAD and math.prod(scores) >= LEAST_IN_ALL


def attend(
    attend_whole: Callable[..., list[Array]],
    query: Array,
    key: Array,
    value: Array,
    bias: Array | None,
    seed: Scalar | None,
    diagonal: int | None,
) -> list[Array]:
    """The results of `attend_whole(query, key, value, bias, seed)`, with the same weights dropped.

    It is written for one query of one head, and `lax.map` does as many at once as fill a block.
    """
    batch, heads = map(int, lax.broadcast_shapes(query.shape[:2], key.shape[:2], value.shape[:2]))
    queries, keys = int(query.shape[2]), int(key.shape[2])  # so long attention is never padded
    biases = jnp.zeros((1,) * 4, dtypes.FLOAT32) if bias is None else lax.expand_dims(bias, range(4 - bias.ndim))

    def one_head(head: Array, query: Array, key: Array, value: Array) -> Any:
        # Their gradients are summed over the blocks, which half precision would not survive.
        shared = [each.astype(jnp.promote_types(each.dtype, dtypes.FLOAT32)) for each in (key, value)]

        def one_query(row: Array, query: Array) -> list[Array]:
            at = zip((head // heads, head % heads, row), biases.shape)
            bias = biases[tuple(0 if size == 1 else index for index, size in at)]
            if diagonal is not None:
                bias = jnp.where(jnp.arange(keys) <= row + diagonal, bias, -np.inf)
            own_seed = None if seed is None else random.skipping(seed, (head * queries + row) * keys)
            key, value = (each.astype(query.dtype)[None, None] for each in shared)
            return [x[0, 0, 0] for x in attend_whole(query[None, None, None], key, value, bias, own_seed)]

        return _mapped(one_query, [query], BLOCK // keys)

    stacks = [lax.collapse(jnp.broadcast_to(x, (batch, heads, *x.shape[2:])), 0, 2) for x in (query, key, value)]
    return [x.reshape(batch, heads, *x.shape[1:]) for x in _mapped(one_head, stacks, BLOCK // (queries * keys))]


def _mapped(function: Callable[..., Any], stacks: list[Array], most_at_once: int) -> Any:
    """`function(i, *slices)` for each `i`, keeping nothing but the stacks for a gradient."""
    count = len(stacks[0])
    forgetful = jax.checkpoint(lambda slices: function(*slices))
    if most_at_once >= count:
        return jax.vmap(function)(jnp.arange(count), *stacks)
    with jax.disable_jit(False):  # or it would be unrolled; see `templates.py`
        return lax.map(forgetful, (jnp.arange(count), *stacks), batch_size=max(most_at_once, 1))
