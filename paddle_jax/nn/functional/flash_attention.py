"""Paddle's FlashAttention entry points, on `[batch, length, heads, size]` or on packed sequences.

In all of them `causal` lines up the last query with the last key, and a query that sees no key gives zeros.
"""

from typing import Any

import jax.numpy as jnp

from ..._core import dtypes, random
from ..._core.dispatch import checks
from ..._core.dispatch.convert import int_tuple
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor
from ..attention import SDPBackend, _cur_sdpa_kernel_backends, sdpa_kernel
from ._masks import _column_mask, _packed_mask, _sparse_mask
from .attention import fused_attention, scaled_dot_product_attention, sdp_kernel

__all__ = [
    "SDPBackend",
    "flash_attention",
    "flash_attention_v3_varlen",
    "flash_attn_qkvpacked",
    "flash_attn_unpadded",
    "flash_attn_varlen_func",
    "flash_attn_varlen_qkvpacked",
    "flashmask_attention",
    "scaled_dot_product_attention",
    "sdp_kernel",
    "sdpa_kernel",
    "sparse_attention",
]


def _refuse(function: str, **options: Any) -> None:
    for option, value in options.items():
        if isinstance(value, Tensor) or value:
            raise NotImplementedError(f"{function}: `{option}` is not supported; leave it at its default")


def _select_sdp(head_dim: int) -> str:
    """The kernel that Paddle would pick; libraries ask, to choose among these functions."""
    names = {SDPBackend.FLASH_ATTENTION: "flash_attn", SDPBackend.EFFICIENT_ATTENTION: "mem_efficient"}
    return names.get(_cur_sdpa_kernel_backends()[0], "math")


@op(differentiable=False)
def _seed_offset(key: Scalar) -> Array:
    return jnp.stack([key, 0]).astype(dtypes.INT64)


@op(differentiable=False)
def _dropout_key(seed_offset: Array) -> Array:
    seed, offset = seed_offset.astype(dtypes.INT64)
    return seed + offset * 0x2545F4914F6CDD1D


def seed_offset_for(dropout: float, training: bool, fixed: Tensor | None, rng_name: str = "") -> Tensor:
    """The seed and offset with which a call's dropout can be repeated."""
    drops = bool(dropout and training)
    _refuse("attention with dropout", rng_name=drops and rng_name)
    return _seed_offset(random.next_key() if drops else 0) if fixed is None else fixed  # type: ignore[no-any-return]


def flash(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    training: bool = True,
    seed_offset: Tensor | None = None,
    rng_name: str = "",
    causal: bool = False,
    **options: Any,
) -> Any:
    """`fused_attention` with FlashAttention's conventions."""
    drops = bool(dropout and training)
    _refuse("attention with dropout", rng_name=drops and rng_name)
    seed = _dropout_key(seed_offset) if drops and seed_offset is not None else None
    diagonal = key.shape[-3] - query.shape[-3] if causal and min(query.ndim, key.ndim) > 2 else None
    # Under `causal` alone every query sees a key, unless there are more queries than keys.
    may_be_blind = options.get("mask") is not None or (causal and key.shape[-3:-2] != query.shape[-3:-2])
    return fused_attention(
        query, key, value, dropout=dropout, training=training, diagonal=diagonal, seed=seed, flash=may_be_blind,
        **options,
    )  # fmt: skip


@api
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Attention as a pair, `(output, weights or None)`. The output is shaped like `query`.

    Args:
        query, key, value: `[batch, length, heads, size]`.
        dropout, training: The probability of dropping a weight, and whether to.
        causal: Hide later keys from each query.
        return_softmax: Also compute the weights.
        fixed_seed_offset: Equal values drop the same weights.
        rng_name: The name of a random stream to drop by.
        softmax_scale: Multiplies the scores; `1 / sqrt(size)` by default.
        out: A tensor to write the result to.

    Example:
        >>> from paddle.nn.functional.flash_attention import flash_attention
        >>> x = paddle.ones([1, 5, 2, 8])
        >>> flash_attention(x, x, x, causal=True)[0].shape
        paddle.Size([1, 5, 2, 8])
    """
    result = flash(
        query, key, value, dropout, training, fixed_seed_offset, rng_name, causal, scale=softmax_scale,
        with_weights=return_softmax,
    )  # fmt: skip
    return result if return_softmax else (result, None)


def _unpacked(qkv: Tensor, rank: int) -> tuple[Tensor, Tensor, Tensor]:
    """Axis -3 holds the query heads, in runs as long as axis -2, then the key heads, then the value heads."""
    if qkv.ndim != rank or qkv.shape[-3] < 3:
        raise ValueError(
            f"(InvalidArgument) qkv needs {rank} axes that end in [query heads / key heads + 2, key heads, size], "
            f"got shape {list(qkv.shape)}."
        )
    return qkv[..., :-2, :, :].flatten(-3, -2), qkv[..., -2, :, :], qkv[..., -1, :, :]


@api
def flash_attn_qkvpacked(
    qkv: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` on `[batch, length, query heads / key heads + 2, key heads, size]`."""
    query, key, value = _unpacked(qkv, 5)
    return flash_attention(
        query, key, value, dropout, causal, return_softmax, fixed_seed_offset=fixed_seed_offset,
        rng_name=rng_name, training=training,
    )  # fmt: skip


def _sequences(query: Tensor, key: Tensor, starts: tuple[Tensor, Tensor], used: Any, *options: Any) -> Tensor:
    """The mask for packed sequences. `options` are the last ones of `_packed_mask`."""
    mask = _packed_mask(*starts, *used, len(query), len(key), *options)
    error = ValueError("(InvalidArgument) attention: cu_seqlens must not run past the total lengths.")
    return checks.require(mask, (starts[0][-1] <= len(query)) & (starts[1][-1] <= len(key)), error)


@api
def flash_attn_unpadded(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, None]:
    """`flash_attention` on sequences packed as `[total length, heads, size]`, which start at `cu_seqlens`.

    Memory grows with the square of the total length.
    """
    _refuse("flash_attn_unpadded", return_softmax=return_softmax)
    mask = _sequences(query, key, (cu_seqlens_q, cu_seqlens_k), (None, None), causal)
    return flash(query, key, value, dropout, training, fixed_seed_offset, rng_name, mask=mask, scale=scale), None


@api
def flash_attn_varlen_qkvpacked(
    qkv: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    varlen_padded: bool = True,
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, None]:
    """`flash_attn_unpadded` on one packed tensor. With `varlen_padded`, each sequence takes `max_seqlen` rows."""
    _refuse("flash_attn_varlen_qkvpacked", return_softmax=return_softmax)
    query, key, value = _unpacked(qkv, 4)
    padded_to = (max_seqlen_q, max_seqlen_k) if varlen_padded else (0, 0)
    mask = _sequences(query, key, (cu_seqlens_q, cu_seqlens_k), (None, None), causal, None, padded_to)
    output = flash(query, key, value, dropout, training, fixed_seed_offset, rng_name, mask=mask, scale=scale)
    return output, None


@api
def flash_attention_v3_varlen(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    qv: Tensor | None = None,
    q_descale: Tensor | None = None,
    k_descale: Tensor | None = None,
    v_descale: Tensor | None = None,
    window_size: Any = (-1, -1),
    softcap: float = 0.0,
    num_splits: int = 1,
    pack_gqa: bool | None = None,
    sm_margin: int = 0,
) -> tuple[Tensor, Tensor]:
    """`flash_attn_unpadded` with a window and a cap on scores. Also gives the log-sum-exp, `[heads, total]`."""
    _refuse("flash_attention_v3_varlen", qv=qv, q_descale=q_descale, k_descale=k_descale, v_descale=v_descale)
    starts, used = (cu_seqlens_q, cu_seqlens_k), (seqused_q, seqused_k)
    mask = _sequences(query, key, starts, used, causal, int_tuple(window_size))
    output, normalizer = flash(
        query, key, value, mask=mask, scale=softmax_scale, cap=float(softcap), with_normalizer=True
    )
    return output, normalizer[0]


flash_attn_varlen_func = flash_attention_v3_varlen


@api
def flashmask_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    startend_row_indices: Tensor | None = None,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    window_size: Any = None,
    return_softmax_lse: bool = False,
    return_seed_offset: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
    block_mask: Tensor | None = None,
) -> Any:
    """Attention in which each key is hidden from ranges of queries, or from those beyond `window_size`.

    The last axis of `startend_row_indices` holds the (start, end) of one range if `causal`, else of two. In the
    short form, one number or two, the first range runs to the last query and the second from the first.
    The log-sum-exp, `[batch, heads, length]`, and the seed and offset follow the output if they are asked for.
    """
    _refuse("flashmask_attention", block_mask=block_mask)
    window = None if window_size is None else int_tuple(window_size)
    mask = _column_mask(startend_row_indices, query.shape[1], key.shape[1], query.shape[2], causal, window)
    if return_seed_offset:
        fixed_seed_offset = seed_offset_for(dropout, training, fixed_seed_offset)
    result = flash(
        query, key, value, dropout, training, fixed_seed_offset, rng_name, mask=mask, scale=softmax_scale,
        with_normalizer=return_softmax_lse,
    )  # fmt: skip
    results = list(result) if return_softmax_lse else [result]
    results += [fixed_seed_offset] if return_seed_offset else []
    return results if len(results) > 1 else results[0]


@api
def sparse_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_csr_offset: Tensor,
    sparse_csr_columns: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention on `[batch, heads, length, size]` over a CSR pattern. A mask hides where it is 0."""
    if query.ndim != 4 or sparse_csr_offset.shape != [*query.shape[:2], query.shape[2] + 1]:
        raise ValueError(
            "(InvalidArgument) sparse_attention takes queries [batch, heads, length, size] and offsets "
            f"[batch, heads, length + 1], got {list(query.shape)} and {list(sparse_csr_offset.shape)}."
        )
    columns = checks.in_bounds(sparse_csr_columns, 0, key.shape[2], "sparse_attention: a column", ValueError)
    mask = _sparse_mask(sparse_csr_offset, columns, key.shape[2], key_padding_mask, attn_mask)
    return flash(query.swapaxes(1, 2), key.swapaxes(1, 2), value.swapaxes(1, 2), mask=mask).swapaxes(1, 2)  # type: ignore[no-any-return]
