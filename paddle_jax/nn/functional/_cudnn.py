"""Attention through cuDNN's fused kernel, whose memory is linear in the length."""

import jax
import jax.numpy as jnp

from ..._core import dtypes, place
from ..._core.dispatch.op import Array

# It hides a key as well as -inf would. And in a row of nothing else, float32 still tells the scores apart.
_LOWEST_BIAS = -30_000.0


def applies(query: Array, key: Array, value: Array, has_bias: bool) -> bool:
    """For arrays of `[batch, heads, length, size]`."""
    if query.dtype not in (dtypes.FLOAT16, dtypes.BFLOAT16) or not isinstance(query, jax.Array):
        return False
    sizes = (*query.shape, *key.shape)
    if not all(type(size) is int and size for size in sizes) or key.shape != value.shape or len(key) != len(query):
        return False
    capability = float(getattr(place.current_device(), "compute_capability", 0)) if place.has_cuda() else 0
    is_odd = query.shape[2] % 2 or key.shape[2] % 2
    fits = query.shape[3] % 8 == 0 and query.shape[3] <= (256 if capability == 9 else 128)
    return capability >= 8 and fits and not (has_bias and is_odd)


def attend(query: Array, key: Array, value: Array, bias: Array | None, scale: float, causal: bool) -> Array:
    if bias is not None:
        bias = jnp.maximum(bias.astype(dtypes.FLOAT32), _LOWEST_BIAS).astype(query.dtype)
        bias = jnp.broadcast_to(bias, jnp.broadcast_shapes(bias.shape, (1, 1, query.shape[2], key.shape[2])))
    query, key, value = (each.swapaxes(1, 2) for each in (query, key, value))
    result = jax.nn.dot_product_attention(
        query, key, value, bias, scale=scale, is_causal=causal, implementation="cudnn"
    )
    return result.swapaxes(1, 2)
