"""The collectives under their usual names. Those in `stream` do the work, and say what each one does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import jax

from ..._core.access import value_of
from ..._core.tensor import Tensor
from .. import _mailbox, _transport
from .._exchange import ReduceOp, checked
from .._groups import Group, resolve
from . import stream

__all__ = [
    "all_gather",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "barrier",
    "broadcast",
    "gather",
    "reduce",
    "reduce_scatter",
    "scatter",
    "wait",
]


def all_reduce(tensor: Tensor, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True) -> Any:
    """Replace `tensor` by its reduction over the ranks.

    Args:
        tensor: Of one shape and dtype on all ranks.
        op: `ReduceOp.SUM`, `MAX`, `MIN`, `PROD` or `AVG`.
        group: The ranks that take part, each of which must make the call; by default all.
        sync_op: With False, call `wait()` on the returned task before using the result.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> task = paddle.distributed.all_reduce(x)
        >>> x.tolist()  # in a job of one rank
        [1, 2]
    """
    return stream.all_reduce(tensor, op, group, sync_op)


def reduce(
    tensor: Tensor, dst: int, op: int = ReduceOp.SUM, group: Group | None = None, sync_op: bool = True
) -> Any:
    """Replace the tensor of `dst` by the reduction over the ranks."""
    return stream.reduce(tensor, dst, op, group, sync_op)


def broadcast(tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True) -> Any:
    """Replace `tensor` by that of `src`.

    Args:
        tensor: Of one shape and dtype on all ranks.
        src: The sender's global rank, not its position in `group`.
        group: The ranks that take part, each of which must make the call; by default all.
        sync_op: With False, call `wait()` on the returned task before using the result.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> task = paddle.distributed.broadcast(x, src=0)
        >>> x.tolist()
        [1, 2]
    """
    return stream.broadcast(tensor, src, group, sync_op)


def all_gather(tensor_list: list[Tensor], tensor: Tensor, group: Group | None = None, sync_op: bool = True) -> Any:
    """Fill `tensor_list` with every rank's `tensor`.

    Args:
        tensor_list: An empty list, which gets one tensor per rank, in their order.
        tensor: Of one shape and dtype on all ranks.
        group: The ranks that take part, each of which must make the call; by default all.
        sync_op: With False, call `wait()` on the returned task before using the result.

    Example:
        >>> parts = []
        >>> task = paddle.distributed.all_gather(parts, paddle.to_tensor([1, 2]))
        >>> [part.tolist() for part in parts]  # in a job of one rank
        [[1, 2]]
    """
    return stream.all_gather(tensor_list, tensor, group, sync_op)


def gather(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Any:
    """Fill the `gather_list` of `dst` with every rank's `tensor`."""
    return stream.gather(tensor, gather_list, dst, group, sync_op)


def scatter(
    tensor: Tensor,
    tensor_list: list[Tensor] | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
) -> Any:
    """Rank i gets `tensor_list[i]` of `src`."""
    return stream.scatter(tensor, tensor_list, src, group, sync_op)


def reduce_scatter(
    tensor: Tensor,
    tensor_list: list[Tensor],
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
) -> Any:
    """Rank i gets the reduction of every rank's `tensor_list[i]`."""
    return stream.reduce_scatter(tensor, tensor_list, op, group, sync_op)


def alltoall(
    out_tensor_list: list[Tensor], in_tensor_list: list[Tensor], group: Group | None = None, sync_op: bool = True
) -> Any:
    """Send `in_tensor_list[i]` to rank i, and receive `out_tensor_list[i]` from it."""
    return stream.alltoall(out_tensor_list, in_tensor_list, group, sync_op)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Sequence[int] | None = None,
    out_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
) -> Any:
    """`alltoall` of a tensor's rows. The sizes come in the other order than in `stream.alltoall_single`."""
    return stream.alltoall_single(out_tensor, in_tensor, out_split_sizes, in_split_sizes, group, sync_op)


def barrier(group: Group | None = None) -> None:
    """Wait until every rank of the group has come here.

    Args:
        group: The ranks that take part, each of which must make the call; by default all.

    Example:
        >>> paddle.distributed.barrier()
    """
    group = resolve(group)
    if group.is_member():
        _mailbox.finish()
        _transport.barrier(tuple(group.ranks))


def wait(tensor: Tensor, group: Group | None = None, use_calc_stream: bool = True) -> None:
    """Wait until the posted transfers have ended and `tensor` is computed."""
    _mailbox.finish()
    jax.block_until_ready(value_of(checked(tensor)).get())
