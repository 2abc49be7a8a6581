"""PyTorch's forms of the functions behind the layers."""

from typing import Any

from ... import ops
from ..._core.dispatch.convert import static
from ..._core.tensor import Tensor
from ...nn import functional as F
from ...ops import softmax

__all__ = ["linear", "pad", "scaled_dot_product_attention", "softmax", "unfold"]


def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`."""
    product = ops.matmul(input, weight, transpose_y=True)
    return product if bias is None else product + bias  # type: ignore[no-any-return]


def pad(input: Tensor, pad: Any, mode: str = "constant", value: float = 0.0) -> Tensor:
    """Pad by pairs of `(before, after)` widths, starting from the last axis."""
    spatial = len(pad) // 2
    if mode == "constant" or not spatial:
        return F.pad(input, pad, "constant", value, pad_from_left_axis=False)
    if spatial > 3 or input.ndim - spatial not in (1, 2):
        raise ValueError(f"compat pad: {mode} mode cannot pad {spatial} axes of shape {list(input.shape)}.")
    is_batched = input.ndim - spatial == 2
    return F.pad(input, pad, mode) if is_batched else F.pad(input.unsqueeze(0), pad, mode).squeeze(0)


def unfold(input: Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1) -> Tensor:
    """`nn.functional.unfold`, with the arguments in PyTorch's order."""
    return F.unfold(input, *map(static, (kernel_size, stride, padding, dilation)))


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """Attention on inputs of shape `[batch, heads, length, size]`."""
    if is_causal and attn_mask is not None:
        raise RuntimeError("scaled_dot_product_attention takes attn_mask or is_causal, not both.")
    inputs = [each.swapaxes(-3, -2) for each in (query, key, value)]
    options: dict[str, Any] = {"is_causal": is_causal, "scale": scale, "enable_gqa": enable_gqa}
    result = F.scaled_dot_product_attention(*inputs, attn_mask=attn_mask, dropout_p=dropout_p, **options)  # type: ignore[misc]
    return result.swapaxes(-3, -2)  # type: ignore[no-any-return]
