"""The `_grad` kernels of `paddle._C_ops`. Each runs its forward op again and pulls a gradient back through it."""

from collections.abc import Callable, Sequence
from typing import Any

import paddle_jax as paddle
from paddle_jax import Tensor
from paddle_jax.incubate.nn import functional as fused
from paddle_jax.nn import functional as F

from . import c_ops


def _pulled(forward: Callable[..., Any], inputs: Sequence[Tensor | None], gradient: Tensor) -> Any:
    """The gradient for each input of the first result of `forward`; None for an absent input."""
    leaves = [None if each is None else each.detach().requires_grad_() for each in inputs]
    with paddle.enable_grad():
        result = forward(*leaves)
    result = result if isinstance(result, Tensor) else result[0]
    found = iter(
        paddle.grad(result, [each for each in leaves if each is not None], gradient.reshape(result.shape))
    )
    gradients = tuple(None if each is None else next(found) for each in leaves)
    return gradients if len(gradients) > 1 else gradients[0]


def matmul_grad(
    x: Tensor, y: Tensor, out_grad: Tensor, transpose_x: bool = False, transpose_y: bool = False
) -> Any:
    return _pulled(lambda x, y: paddle.matmul(x, y, transpose_x, transpose_y), (x, y), out_grad)


def swiglu_grad(x: Tensor, y: Tensor | None, out_grad: Tensor) -> Any:
    return _pulled(F.swiglu, (x, y), out_grad)


def reshape_grad(x: Tensor, out_grad: Tensor) -> Any:
    return out_grad.detach().reshape(x.shape)


flatten_grad = reshape_grad


def gather_grad(x: Tensor, index: Tensor, out_grad: Tensor, axis: int = 0) -> Any:
    return _pulled(lambda x: paddle.gather(x, index, axis), (x,), out_grad)


def topk_grad(x: Tensor, indices: Tensor, out_grad: Tensor, k: int, axis: int = -1, *order: bool) -> Any:
    return _pulled(lambda x: paddle.take_along_axis(x, indices, axis), (x,), out_grad)


def put_along_axis_grad(
    arr: Tensor,
    indices: Tensor,
    values: Tensor,
    out: Tensor,
    out_grad: Tensor,
    axis: int,
    reduce: str,
    include_self: bool,
) -> Any:
    def forward(arr: Tensor, values: Tensor) -> Any:
        return paddle.put_along_axis(arr, indices, values, axis, reduce, include_self, broadcast=False)

    return _pulled(forward, (arr, values), out_grad)


def fused_rms_norm_ext_grad(x: Tensor, scale: Tensor, invvar: Tensor, y_grad: Tensor, epsilon: float) -> Any:
    return _pulled(lambda x, scale: fused.fused_rms_norm_ext(x, scale, epsilon), (x, scale), y_grad)


def flash_attn_grad(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    out: Tensor,
    softmax_lse: Tensor,
    seed_offset: Tensor,
    attn_mask: Tensor | None,
    out_grad: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
) -> Any:
    def forward(*qkv: Tensor) -> Any:
        return c_ops.flash_attn(*qkv, seed_offset, attn_mask, dropout, causal)[::2]  # type: ignore[call-arg,arg-type]

    return _attention_grad(forward, (q, k, v), out, softmax_lse, out_grad)


def flash_attn_v3_grad(
    q: Tensor, k: Tensor, v: Tensor, out: Tensor, softmax_lse: Tensor, out_grad: Tensor, *options: Any
) -> Any:
    def forward(*qkv: Any) -> Any:
        return c_ops.flash_attn_v3(*qkv, *[None] * 4, *options)  # type: ignore[arg-type]

    return _attention_grad(forward, (q, k, v), out, softmax_lse, out_grad)


def flashmask_attention_grad(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    startend_row_indices: Tensor,
    out: Tensor,
    softmax_lse: Tensor,
    seed_offset: Tensor,
    out_grad: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
) -> Any:
    def forward(q: Tensor, k: Tensor, v: Tensor) -> Any:
        options = {"dropout": dropout, "causal": causal, "fixed_seed_offset": seed_offset}
        return F.flashmask_attention(q, k, v, startend_row_indices, return_softmax_lse=True, **options)  # type: ignore[arg-type]

    return _attention_grad(forward, (q, k, v), out, softmax_lse, out_grad)


def _attention_grad(
    forward: Callable[..., Any], qkv: Sequence[Tensor], out: Tensor, lse: Tensor, gradient: Tensor
) -> Any:
    """Ring attention passes the result and log-sum-exp over all keys, of which `qkv` holds only one block.

    The block has the share `exp(its lse - lse)` of the whole, and moves it towards its own result.
    """
    whole = lse.detach()[..., : qkv[0].shape[1]]

    def contribution(*inputs: Tensor) -> Tensor:
        result, own = forward(*inputs)
        share = paddle.where(own.isinf(), own, own - whole).exp().swapaxes(1, 2).unsqueeze(-1)
        return (result - out.detach()).astype(share.dtype) * share  # type: ignore[no-any-return]

    return _pulled(contribution, qkv, gradient)


def moe_combine_grad(x: Tensor, combine_weights: Tensor, scatter_index: Tensor, y_grad: Tensor) -> Any:
    """The second result still has the feature axis; its sum over that is the gradient of the weights."""
    terms = x.detach()[scatter_index.reshape(combine_weights.shape)] * y_grad.detach().unsqueeze(1)
    return _pulled(lambda x: fused.moe_combine(x, combine_weights, scatter_index), (x,), y_grad), terms


def moe_gate_dispatch_grad(
    combine_weights: Tensor,
    scatter_index: Tensor,
    expert_id: Tensor,
    y_grad: Tensor,
    combine_weights_grad: Tensor,
    k: int,
    capacity: int,
    use_pad: bool,
) -> tuple[Tensor, Tensor]:
    """Dispatching is the transpose of combining, so no forward input is needed."""
    if not use_pad:
        raise NotImplementedError("moe_gate_dispatch_grad needs use_pad=True; else let backward() do it.")
    rows, kept = (
        y_grad.detach().reshape([-1, y_grad.shape[-1]]),
        (combine_weights != 0).astype(combine_weights.dtype),
    )
    gates = paddle.zeros([len(kept), len(rows) // capacity], kept.dtype)
    gates = gates.put_along_axis(expert_id.astype("int64"), combine_weights_grad.detach() * kept, 1)
    return fused.moe_combine(rows, kept, scatter_index.T), gates


def cal_aux_loss_grad(
    gate_prob: Tensor,
    seqlen_float: Tensor,
    ce: Tensor,
    out_grad: Tensor,
    num_experts: int,
    use_group: bool,
    moe_k: int,
) -> Tensor:
    """The loss is linear in `gate_prob`, with the saved shares as its weights."""
    factor = num_experts / moe_k if use_group else num_experts
    return (ce * (out_grad * factor / seqlen_float)).detach().expand(gate_prob.shape)  # type: ignore[no-any-return]
