"""The differentiable exchanges of tensor parallelism. Each is a pair: one going forward, one going back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ... import ops
from ..._core.tensor import Tensor
from ...autograd import PyLayer
from ...nn import functional
from .._exchange import ReduceOp, reduced
from ._parts import joined, own_part, rank_in, size_of

Exchange = Callable[[Tensor], Tensor]


class _Paired(PyLayer):
    @staticmethod
    def forward(ctx: Any, x: Tensor, there: Exchange, back: Exchange) -> Tensor:
        ctx.there, ctx.back = there, back
        return there(x)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return _Paired.apply(gradient, ctx.back, ctx.there)  # type: ignore[no-any-return]


def paired(x: Tensor, group: Any, there: Exchange, back: Exchange) -> Tensor:
    """`there(x)`, whose gradient is `back` of the result's. In a group of one, both must change nothing."""
    return x.clone() if size_of(group) == 1 else _Paired.apply(x, there, back)  # type: ignore[no-any-return]


def _is_outside(group: Any) -> bool:
    return group is not None and not group.is_member()


def _c_identity(tensor: Tensor, group: Any = None, skip_c_identity_dynamic: bool = False) -> Any:
    """`tensor`, whose gradient is summed over the group.

    Args:
        group: The ranks that take part, each of which must make the call; by default all.
        skip_c_identity_dynamic: Changes nothing.

    Example:
        >>> paddle.distributed.collective._c_identity(paddle.ones([2])).tolist()
        [1.0, 1.0]
    """
    return None if _is_outside(group) else paired(tensor, group, ops.clone, lambda each: reduced(each, group))


def _mp_allreduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Any = None,
    use_calc_stream: bool = True,
    use_model_parallel: bool = True,
    skip_c_identity_dynamic: bool = False,
) -> Any:
    """The sum over the group, whose gradient passes unchanged."""
    return None if _is_outside(group) else paired(tensor, group, lambda each: reduced(each, group, op), ops.clone)


def _c_concat(tensor: Tensor, group: Any = None) -> Any:
    """Every rank's tensor, joined on the last axis.

    Args:
        tensor: This rank's part, which gets its own slice of the gradient.
        group: The ranks that take part, each of which must make the call; by default all.

    Example:
        >>> paddle.distributed.collective._c_concat(paddle.ones([2, 3])).shape  # in a job of one rank
        paddle.Size([2, 3])
    """
    if _is_outside(group):
        return None
    return paired(tensor, group, lambda each: joined(each, group, -1), lambda each: own_part(each, group, -1))


def _c_split(tensor: Tensor, group: Any = None) -> Any:
    """This rank's share of the last axis."""
    if _is_outside(group):
        return None
    return paired(tensor, group, lambda each: own_part(each, group, -1), lambda each: joined(each, group, -1))


def _local_indices(index: Tensor, start: int, count: int) -> tuple[Tensor, Tensor]:
    """The indices within this rank's range, and which of them fall in it."""
    shifted = index - start
    return shifted.clip(0, count - 1), (shifted >= 0) & (shifted < count)


def _kept(mask: Tensor, x: Tensor) -> Tensor:
    return ops.where(mask, x, ops.zeros_like(x))  # type: ignore[no-any-return]


def _c_lookup_table(
    table: Tensor, index: Tensor, start_index: int = 0, vocab_size: int = -1, name: str | None = None
) -> Tensor:
    """The rows of a table that begins at row `start_index` of a larger one; zeros for rows that it lacks."""
    local, is_here = _local_indices(index, start_index, table.shape[0])
    return _kept(is_here.unsqueeze(-1), functional.embedding(local, table))


def _c_softmax_with_cross_entropy(
    logits: Tensor, label: Tensor, group: Any = None, return_softmax: bool = False, ignore_index: int = -100
) -> Any:
    """Cross entropy, of shape `[..., 1]`, from logits whose last axis is divided among the group."""
    if _is_outside(group):
        return None
    if label.ndim not in (logits.ndim, logits.ndim - 1):
        raise ValueError(f"Labels of shape {list(label.shape)} do not fit logits of shape {list(logits.shape)}.")
    label = label if label.ndim == logits.ndim else label.unsqueeze(-1)
    wide = logits if logits.element_size() > 2 else logits.astype("float32")
    shifted = wide - reduced(wide.detach().max(-1, keepdim=True), group, ReduceOp.MAX)
    local, is_here = _local_indices(label, rank_in(group) * logits.shape[-1], logits.shape[-1])
    powers, picked = shifted.exp(), _kept(is_here, ops.take_along_axis(shifted, local, -1))
    sums = _mp_allreduce(ops.concat([powers.sum(-1, keepdim=True), picked], -1), group=group)
    loss = _kept(label != ignore_index, sums[..., :1].log() - sums[..., 1:]).astype(logits.dtype)
    return (loss, (powers / sums[..., :1]).detach().astype(logits.dtype)) if return_softmax else loss
