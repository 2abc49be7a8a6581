"""Linear maps and the halves of a Transformer layer, each as one call."""

from typing import Any

from .... import ops
from ...._core.dispatch.registry import api
from ...._core.tensor import Tensor
from ....nn import functional as F

__all__ = [
    "fused_bias_dropout_residual_layer_norm",
    "fused_dropout_add",
    "fused_feedforward",
    "fused_linear",
    "fused_linear_activation",
    "fused_matmul_bias",
    "fused_multi_head_attention",
]


def _activated(function: str, x: Tensor, activation: str, **options: Any) -> Tensor:
    if activation not in ("relu", "gelu"):
        raise ValueError(f"(InvalidArgument) {function}: activation must be 'relu' or 'gelu', got {activation!r}.")
    return F.relu(x) if activation == "relu" else F.gelu(x, **options)  # type: ignore[no-any-return]


def _normed(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, x.shape[-1:], scale, bias, epsilon)  # type: ignore[no-any-return]


def refuse_ring(ring_id: int) -> None:
    if ring_id != -1:
        raise NotImplementedError(
            "`ring_id` is not supported; split the model with fleet's ColumnParallelLinear and RowParallelLinear."
        )


@api
def fused_matmul_bias(
    x: Tensor,
    y: Tensor,
    bias: Tensor | None = None,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ y + bias`."""
    product = ops.matmul(x, y, transpose_x, transpose_y)
    return product if bias is None else product + bias.astype(product.dtype)  # type: ignore[no-any-return]


@api
def fused_linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, transpose_weight: bool = False, name: str | None = None
) -> Tensor:
    """`x @ weight + bias`; with `transpose_weight` the weight is `[out, in]`."""
    return fused_matmul_bias(x, weight, bias, False, True) if transpose_weight else F.linear(x, weight, bias)


@api
def fused_linear_activation(
    x: Tensor, y: Tensor, bias: Tensor, trans_x: bool = False, trans_y: bool = False, activation: str | None = None
) -> Tensor:
    """`activation(x @ y + bias)`. Its "gelu" is the tanh form, as in cuBLAS."""
    result = fused_matmul_bias(x, y, bias, trans_x, trans_y)
    if activation is None or activation == "none":
        return result
    return _activated("fused_linear_activation", result, activation, approximate=True)


@api
def fused_dropout_add(
    x: Tensor,
    y: Tensor,
    p: float = 0.5,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`dropout(x) + y`."""
    return F.dropout(x, p, training=training, mode=mode) + y


@api
def fused_bias_dropout_residual_layer_norm(
    x: Tensor,
    residual: Tensor,
    bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`layer_norm(dropout(x + bias) + residual)`."""
    total = fused_dropout_add(x if bias is None else x + bias, residual, dropout_rate, training, mode)
    return _normed(total, ln_scale, ln_bias, ln_epsilon)


@api
def fused_feedforward(
    x: Tensor,
    linear1_weight: Tensor,
    linear2_weight: Tensor,
    linear1_bias: Tensor | None = None,
    linear2_bias: Tensor | None = None,
    ln1_scale: Tensor | None = None,
    ln1_bias: Tensor | None = None,
    ln2_scale: Tensor | None = None,
    ln2_bias: Tensor | None = None,
    dropout1_rate: float = 0.5,
    dropout2_rate: float = 0.5,
    activation: str = "relu",
    ln1_epsilon: float = 1e-05,
    ln2_epsilon: float = 1e-05,
    pre_layer_norm: bool = False,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    name: str | None = None,
) -> Tensor:
    """Two linear maps with a residual; `ln1` normalizes before them if `pre_layer_norm`, else `ln2` after."""
    refuse_ring(ring_id)
    y = _normed(x, ln1_scale, ln1_bias, ln1_epsilon) if pre_layer_norm else x
    y = _activated("fused_feedforward", F.linear(y, linear1_weight, linear1_bias), activation)
    y = F.linear(F.dropout(y, dropout1_rate, training=training, mode=mode), linear2_weight, linear2_bias)
    y = F.dropout(y, dropout2_rate, training=training, mode=mode)
    y = x + y if add_residual else y
    return y if pre_layer_norm else _normed(y, ln2_scale, ln2_bias, ln2_epsilon)


def _projected(x: Tensor, weight: Tensor, bias: Tensor | None, heads: int, is_matrix: bool) -> list[Tensor]:
    """Queries, keys and values, each `[batch, length, heads, size]`."""
    if x.ndim != 3:
        raise ValueError(f"fused_multi_head_attention takes [batch, length, features], got {list(x.shape)}.")
    if weight.ndim != (2 if is_matrix else 4) or (heads <= 0 if is_matrix else len(weight) != 3):
        raise AssertionError(
            "qkv_weight must be [3, heads, size, features], or with transpose_qkv_wb and num_heads, "
            f"[features, 3 * features]; got {list(weight.shape)}."
        )
    matrix = weight if is_matrix else weight.flatten(0, 2)
    joined = fused_linear(x, matrix, None if bias is None else bias.flatten(), not is_matrix)
    return joined.unflatten(2, [3, heads if is_matrix else weight.shape[1], -1]).unbind(2)  # type: ignore[no-any-return]


@api
def fused_multi_head_attention(
    x: Tensor,
    qkv_weight: Tensor,
    linear_weight: Tensor,
    pre_layer_norm: bool = False,
    pre_ln_scale: Tensor | None = None,
    pre_ln_bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    pre_ln_epsilon: float = 1e-05,
    qkv_bias: Tensor | None = None,
    linear_bias: Tensor | None = None,
    cache_kv: Tensor | None = None,
    attn_mask: Tensor | None = None,
    dropout_rate: float = 0.5,
    attn_dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    num_heads: int = -1,
    transpose_qkv_wb: bool = False,
    name: str | None = None,
) -> Any:
    """Self-attention with its projections, residual and normalization.

    With `cache_kv`, `[2, batch, heads, earlier length, size]`, it also returns that with this call's added.
    """
    refuse_ring(ring_id)
    y = _normed(x, pre_ln_scale, pre_ln_bias, pre_ln_epsilon) if pre_layer_norm else x
    query, key, value = _projected(y, qkv_weight, qkv_bias, num_heads, transpose_qkv_wb)
    if cache_kv is not None:
        cache_kv = ops.concat([cache_kv, ops.stack([key, value]).swapaxes(2, 3)], 3)
        key, value = cache_kv.swapaxes(2, 3).unbind(0)
    y = F.scaled_dot_product_attention(query, key, value, attn_mask, attn_dropout_rate, training=training)
    if mode == "downscale_in_infer":  # in training this undoes the upscaling, and afterwards it is the downscaling
        y = y * (1 - attn_dropout_rate)
    y = F.dropout(F.linear(y.flatten(2), linear_weight, linear_bias), dropout_rate, training=training, mode=mode)
    y = x + y if add_residual else y
    y = y if pre_layer_norm else _normed(y, ln_scale, ln_bias, ln_epsilon)
    return y if cache_kv is None else (y, cache_kv)
