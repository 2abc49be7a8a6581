"""The attention formula on arrays whose heads are split, `[batch, heads, length, size]`, for XLA and for NumPy."""

from typing import Any

import jax
import numpy as np
from jax import lax

from ..._core import dtypes, random
from ..._core.dispatch import checks
from ..._core.dispatch.op import Array, Scalar
from . import _cudnn


def check_dropout(probability: float, training: bool, key: Any = None) -> tuple[Any, float | None]:
    """The key and probability that `attend` takes; both None where nothing is dropped."""
    if not training or not probability:
        return None, None
    if not 0 <= probability <= 1:
        raise ValueError(f"(InvalidArgument) The dropout probability must be in [0, 1], got {probability}.")
    return random.next_key() if key is None else key, float(probability)


def check_shapes(query: Array, key: Array, value: Array, bias: Array | None, groups: int = 1) -> None:
    checks.same_dtype("attention", query, key, value)
    checks.floating_only("attention", query)
    if key.shape[1:3] != value.shape[1:3] or query.shape[1::2] != (key.shape[1] * groups, key.shape[3]):
        shapes = ", ".join(str(list(each.shape)) for each in (query, key, value))
        raise ValueError(
            f"(InvalidArgument) attention: as [batch, heads, length, size], query, key and value are {shapes}. "
            "They need equal heads, query and key one size, and key and value one length."
        )
    scores = (*query.shape[:3], key.shape[2])
    if bias is not None and not (
        bias.ndim <= 4 and all(a == b or 1 in (a, b) for a, b in zip(bias.shape[::-1], scores[::-1]))
    ):
        raise ValueError(
            f"(InvalidArgument) attention: a mask of shape {list(bias.shape)} does not broadcast to "
            f"[batch, heads, query length, key length], which is {list(scores)}."
        )


def _product(a: Any, b: Any, contracted: int) -> Array:
    """`a @ b` if `contracted` is 2, `a @ b.mT` if it is 3. Summed in single precision or better."""
    if a.shape[:2] != b.shape[:2]:
        batch = lax.broadcast_shapes(a.shape[:2], b.shape[:2])
        a, b = (lax.broadcast_in_dim(each, (*batch, *each.shape[2:]), range(4)) for each in (a, b))
    wide = dtypes.FLOAT32 if a.dtype.itemsize < 4 else a.dtype
    return lax.dot_general(a, b, (((3,), (contracted,)), ((0, 1), (0, 1))), preferred_element_type=wide)


def _softmax(scores: Array) -> Array:
    if not scores.size:
        return scores
    kept = (*scores.shape[:3], 1)
    powers = lax.exp(lax.sub(scores, lax.reshape(lax.reduce_max(lax.stop_gradient(scores), (3,)), kept)))
    return lax.div(powers, lax.reshape(lax.reduce_sum(powers, (3,)), kept))


def _dropped(weights: Array, seed: Scalar, probability: Scalar, xp: Any) -> Array:
    kept = random.uniform(seed, weights.shape, dtypes.FLOAT32) >= probability
    return xp.where(kept, weights / xp.maximum(1 - probability, 1e-12).astype(weights.dtype), 0)


def _scores(query: Array, key: Array, bias: Array | None, scale: float, cap: float) -> Array:
    scores = _product(lax.mul(query, jax.numpy.asarray(scale, query.dtype)), key, 3)
    if cap:
        scores = cap * lax.tanh(scores / cap)
    return scores if bias is None else scores + bias.astype(scores.dtype)


def log_normalizer(query: Array, key: Array, bias: Array | None, scale: float, cap: float) -> Array:
    """The logarithm of each query's sum of exponentiated scores."""
    return jax.nn.logsumexp(_scores(query, key, bias, scale, cap), 3)


def attend_in_half_precision(
    query: Array, key: Array, value: Array, bias: Array | None, scale: float, causal: bool = False
) -> Array:
    """`attend` without dropout, through JAX's attention, which shares key heads without copying them."""
    check_shapes(query, key, value, bias, groups=query.shape[1] // key.shape[1])
    if _cudnn.applies(query, key, value, has_bias=bias is not None):
        return _cudnn.attend(query, key, value, bias, scale, causal)
    if bias is not None:
        bias = jax.numpy.broadcast_to(bias.astype(dtypes.FLOAT32), (*query.shape[:3], key.shape[2]))
    query, key, value = (each.swapaxes(1, 2) for each in (query, key, value))
    return jax.nn.dot_product_attention(query, key, value, bias=bias, scale=scale, is_causal=causal).swapaxes(1, 2)


def attend(
    query: Array,
    key: Array,
    value: Array,
    bias: Array | None,
    scale: float,
    seed: Scalar | None,
    probability: Scalar | None,
    cap: float = 0.0,
) -> tuple[Array, Array]:
    """`(weights @ value, weights)` for `weights = dropout(softmax(scale * query @ key.mT + bias))`.

    A `cap` first bounds each score `s` smoothly, to `cap * tanh(s / cap)`.
    """
    check_shapes(query, key, value, bias)
    if isinstance(query, np.ndarray):
        weights = (query * scale) @ key.swapaxes(2, 3)
        if cap:
            weights = cap * np.tanh(weights / cap)
        if bias is not None:
            weights = weights + bias.astype(weights.dtype, copy=False)
        weights -= np.maximum.reduce(weights, 3, keepdims=True)
        np.exp(weights, out=weights)
        weights /= np.add.reduce(weights, 3, keepdims=True)
        if seed is not None:
            weights = _dropped(weights, seed, probability, np)
        return weights @ value, weights
    weights = _softmax(_scores(query, key, bias, scale, cap))
    if seed is not None:
        weights = _dropped(weights, seed, probability, jax.numpy)
    weights = lax.convert_element_type(weights, query.dtype)
    return lax.convert_element_type(_product(weights, value, 2), query.dtype), weights
