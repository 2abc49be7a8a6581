"""Scaled dot-product attention, and the ops behind `MultiHeadAttention`."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._core import dtypes
from ..._core.op import Array, Scalar, namespace, op
from ..._core.registry import api
from ..._core.tensor import Tensor
from ._attend import attend, check_dropout

__all__ = ["scaled_dot_product_attention", "sdp_kernel"]


def _work(query: Array, keys: int, head_size: int) -> float:
    """Each score takes a few passes in NumPy; the two products, done by BLAS, cost far less per element."""
    return query.size // max(head_size, 1) * keys


def _fused_work(query: Array, key: Array, *others: Any) -> float:
    return _work(query, key.shape[-3], query.shape[-1])


@op(host=True, work=_fused_work)
def _fused(
    query: Array,
    key: Array,
    value: Array,
    mask: Array | None,
    seed: Scalar | None,
    probability: Scalar | None,
    diagonal: int | None,
    scale: float | None,
    with_weights: bool,
) -> Any:
    """Inputs are `[batch, length, heads, size]`. With a `diagonal`, query `i` sees keys up to `i + diagonal`."""
    xp = namespace(query)
    unbatched = query.ndim == 3
    query, key, value = ((each[None] if unbatched else each).swapaxes(1, 2) for each in (query, key, value))
    if key.shape[1] != query.shape[1]:
        key, value = (each.repeat(query.shape[1] // key.shape[1], 1) for each in (key, value))
    if mask is not None and mask.dtype == dtypes.BOOL:
        mask = xp.where(mask, np.float32(0), np.float32(-np.inf))
    elif mask is not None and mask.dtype not in dtypes.FLOATS:
        raise TypeError(f"(InvalidType) An attention mask must be bool or floating-point, got {mask.dtype.name}.")
    if diagonal is not None:
        seen = xp.tri(query.shape[2], key.shape[2], diagonal, dtype=bool)
        mask = xp.where(seen, np.float32(0) if mask is None else mask, np.float32(-np.inf))
    scale = query.shape[3] ** -0.5 if scale is None else scale
    result, weights = attend(query, key, value, mask, scale, seed, probability)
    result = result.swapaxes(1, 2)[0] if unbatched else result.swapaxes(1, 2)
    return (result, weights) if with_weights else result


def fused_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    *,
    mask: Tensor | None = None,
    dropout: float = 0.0,
    training: bool = True,
    diagonal: int | None = None,
    scale: float | None = None,
    with_weights: bool = False,
) -> Any:
    """Check the ranks and head counts, draw the dropout key, and attend."""
    if query.ndim not in (3, 4) or key.ndim != query.ndim or value.ndim != query.ndim:
        shapes = ", ".join(str(list(each.shape)) for each in (query, key, value))
        raise ValueError(f"(InvalidArgument) attention takes [batch, length, heads, size] inputs, got {shapes}.")
    heads, key_heads = query.shape[-2], key.shape[-2]
    if not key_heads or heads % key_heads:
        raise AssertionError(f"attention: {heads} query heads cannot share {key_heads} key heads evenly")
    return _fused(query, key, value, mask, *check_dropout(dropout, training), diagonal, scale, with_weights)


@api
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
    backend: str | None = None,
    scale: float | None = None,
    enable_gqa: bool = True,
    name: str | None = None,
) -> Tensor:
    """`softmax(scale * query @ key.T + attn_mask) @ value` for inputs of shape `[batch, length, heads, size]`.

    A boolean mask is True where a query may look. With `is_causal`, query `i` sees keys 0 to `i`. With
    `enable_gqa`, each key and value head may serve a run of query heads.
    """
    if backend == "p2p":
        raise NotImplementedError("backend='p2p' (ring attention) is not supported; leave `backend` as None")
    if not enable_gqa and query.shape[-2:-1] != key.shape[-2:-1]:
        raise AssertionError("query and key need the same number of heads unless enable_gqa is True")
    diagonal = 0 if is_causal else None
    return fused_attention(
        query, key, value, mask=attn_mask, dropout=dropout_p, training=training, diagonal=diagonal, scale=scale
    )


@contextlib.contextmanager
def sdp_kernel(
    enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True
) -> Iterator[None]:
    """Paddle chooses among equivalent attention kernels with this. There is one here, so it changes nothing."""
    yield


def _split(x: Array, heads: int) -> Array:
    """`[batch, length, features]` as `[batch, heads, length, size]`. What is split already passes through."""
    if x.ndim == 4:
        return x
    if x.ndim != 3:
        raise ValueError(f"(InvalidArgument) MultiHeadAttention takes 3-D inputs, got {x.ndim}-D.")
    return x.reshape(*x.shape[:2], heads, x.shape[2] // heads).transpose(0, 2, 1, 3)


def _as_bias(mask: Array) -> Array:
    return mask if mask.dtype in dtypes.FLOATS else (mask.astype(dtypes.FLOAT32) - 1) * 1e9


@op(host=True)
def _additive_mask(mask: Array, dtype: dtypes.DTypeLike) -> Array:
    """A mask to add to the scores: booleans and integers give 0 where they are 1, and -1e9 where they are 0."""
    return _as_bias(mask).astype(dtype)


def _cache_work(key: Array, value: Array, past_key: Array | None, *others: Any) -> float:
    """A copy costs an eighth of arithmetic."""
    return (key.size + (0 if past_key is None else past_key.size)) / 8


@op(host=True, work=_cache_work)
def _cache_heads(
    key: Array, value: Array, past_key: Array | None, past_value: Array | None, heads: int
) -> tuple[Array, Array]:
    """`key` and `value` split into heads, after those of earlier steps."""
    key, value = _split(key, heads), _split(value, heads)
    if past_key is None:
        return key, value
    join = namespace(key).concatenate
    return join([past_key, key], 2, dtype=key.dtype), join([past_value, value], 2, dtype=value.dtype)


@op(host=True)
def _split_heads(x: Array, heads: int) -> Array:
    return _split(x, heads)


def _multi_head_work(query: Array, key: Array, value: Array, heads: int, *others: Any) -> float:
    return _work(query, key.shape[-2], query.shape[-1] // (heads if query.ndim == 3 else 1))


@op(host=True, work=_multi_head_work)
def _multi_head(
    query: Array,
    key: Array,
    value: Array,
    heads: int,
    mask: Array | None,
    seed: Scalar | None,
    probability: Scalar | None,
    with_weights: bool,
) -> Any:
    """Split the heads, attend and merge them again. It is one op because each op is traced for each new length."""
    query, key, value = _split(query, heads), _split(key, heads), _split(value, heads)
    bias = None if mask is None else _as_bias(mask)
    result, weights = attend(query, key, value, bias, query.shape[3] ** -0.5, seed, probability)
    batch, _, length, size = result.shape
    merged = result.transpose(0, 2, 1, 3).reshape(batch, length, heads * size)
    return (merged, weights) if with_weights else merged
