"""Scaled dot-product attention."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._core import dtypes
from ..._core.dispatch.op import Array, Scalar, namespace, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from . import _attend_in_blocks, _cudnn
from ._attend import attend, attend_in_half_precision, check_dropout, check_shapes, log_normalizer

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
    flash: bool = False,
    cap: float = 0.0,
    with_normalizer: bool = False,
) -> Any:
    """Inputs are `[batch, length, heads, size]`. With a `diagonal`, query `i` sees keys up to `i + diagonal`.

    With `flash`, a query that sees no key gives zeros rather than NaN.
    """
    xp = namespace(query)
    if with_normalizer and xp is np:
        return NotImplemented
    unbatched = query.ndim == 3
    query, key, value = ((each[None] if unbatched else each).swapaxes(1, 2) for each in (query, key, value))
    is_plain = seed is None and not (with_weights or with_normalizer or cap)
    fits_jax = key.shape == value.shape and key.shape[0] == query.shape[0] and 0 not in (*query.shape, *key.shape)
    on_jax = query.dtype.itemsize == 2 and is_plain and fits_jax
    is_fused = on_jax and _cudnn.applies(query, key, value, has_bias=mask is not None or diagonal not in (None, 0))
    in_blocks = not (is_fused or with_weights) and _attend_in_blocks.applies(query, key)
    on_jax &= not in_blocks
    if key.shape[1] != query.shape[1] and not on_jax:
        key, value = (each.repeat(query.shape[1] // key.shape[1], 1) for each in (key, value))
    if mask is not None and mask.dtype == dtypes.BOOL:
        mask = xp.where(mask, np.float32(0), np.float32(-np.inf))
    elif mask is not None and mask.dtype not in dtypes.FLOATS:
        raise TypeError(f"(InvalidType) An attention mask must be bool or floating-point, got {mask.dtype.name}.")
    is_causal = on_jax and diagonal == 0 and mask is None
    factor = query.shape[3] ** -0.5 if scale is None else scale

    def attend_whole(
        query: Array, key: Array, value: Array, mask: Array | None, seed: Scalar | None
    ) -> list[Array]:
        sees_any = (mask > -np.inf).any(-1, keepdims=True) if flash and mask is not None else None
        bias = mask if sees_any is None else xp.where(sees_any, mask, 0)
        if on_jax:
            results = [attend_in_half_precision(query, key, value, bias, factor, is_causal)]
        else:
            results = [*attend(query, key, value, bias, factor, seed, probability, cap)][: 1 + with_weights]
        if sees_any is not None:
            results = [xp.where(sees_any, each, 0) for each in results]
        if with_normalizer:
            normalizer = log_normalizer(query, key, bias, factor, cap)
            results.append(normalizer if sees_any is None else xp.where(sees_any[..., 0], normalizer, -np.inf))
        return results

    if in_blocks:
        check_shapes(query, key, value, mask)
        results = _attend_in_blocks.attend(attend_whole, query, key, value, mask, seed, diagonal)
    else:
        if diagonal is not None and not is_causal:
            seen = xp.tri(query.shape[2], key.shape[2], diagonal, dtype=bool)
            mask = xp.where(seen, np.float32(0) if mask is None else mask, np.float32(-np.inf))
        results = attend_whole(query, key, value, mask, seed)
    results[0] = results[0].swapaxes(1, 2)[0] if unbatched else results[0].swapaxes(1, 2)
    return tuple(results) if len(results) > 1 else results[0]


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
    flash: bool = False,
    cap: float = 0.0,
    with_normalizer: bool = False,
    seed: Any = None,
) -> Any:
    """Check the ranks and head counts, draw the dropout key unless `seed` is one, and attend."""
    if query.ndim not in (3, 4) or key.ndim != query.ndim or value.ndim != query.ndim:
        shapes = ", ".join(str(list(each.shape)) for each in (query, key, value))
        raise ValueError(f"(InvalidArgument) attention takes [batch, length, heads, size] inputs, got {shapes}.")
    heads, key_heads = query.shape[-2], key.shape[-2]
    if not key_heads or heads % key_heads:
        raise AssertionError(f"attention: {heads} query heads cannot share {key_heads} key heads evenly")
    drop = check_dropout(dropout, training, seed)
    return _fused(query, key, value, mask, *drop, diagonal, scale, with_weights, flash, cap, with_normalizer)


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

    Args:
        query, key, value: Length comes before heads, unlike in PyTorch.
        attn_mask: Broadcasts to `[batch, heads, queries, keys]`.
        dropout_p, training: The probability of dropping a weight, and whether to.
        backend: "p2p" is not supported, and others change nothing.
        scale: `1 / sqrt(size)` by default.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.ones([1, 5, 2, 8])
        >>> paddle.nn.functional.scaled_dot_product_attention(x, x, x, is_causal=True).shape
        paddle.Size([1, 5, 2, 8])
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


@op(host=True)
def _additive_mask(mask: Array, dtype: dtypes.DTypeLike) -> Array:
    """A mask to add to the scores: booleans and integers give 0 where they are 1, and -1e9 where they are 0."""
    return (mask if mask.dtype in dtypes.FLOATS else (mask.astype(dtypes.FLOAT32) - 1) * 1e9).astype(dtype)
