"""Tensors from one rank to another. A posted transfer runs at the next wait or collective."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..._core.tensor import Tensor
from .._groups import Group, resolve
from . import stream

__all__ = ["P2POp", "batch_isend_irecv", "irecv", "isend", "recv", "send"]


def send(tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True) -> Any:
    """Send the present value of `tensor` to `dst`."""
    return stream.send(tensor, dst, group, sync_op)


def recv(tensor: Tensor, src: int = 0, group: Group | None = None, sync_op: bool = True) -> Any:
    """Write the next tensor that `src` sends to `tensor`."""
    return stream.recv(tensor, src, group, sync_op)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Any:
    """Post a `send`, and return its task."""
    return stream.send(tensor, dst, group, False)


def irecv(tensor: Tensor, src: int | None = None, group: Group | None = None) -> Any:
    """Post a `recv`. `tensor` holds the result once the returned task has been waited for."""
    if src is None:
        raise ValueError("`irecv` needs `src`: it cannot receive from whichever rank sends first")
    return stream.recv(tensor, src, group, False)


class P2POp:
    """One transfer for `batch_isend_irecv`; `op` is `isend` or `irecv`."""

    def __init__(self, op: Callable[..., Any], tensor: Tensor, peer: int, group: Group | None = None) -> None:
        if op not in (isend, irecv):
            raise RuntimeError(f"`op` must be paddle.distributed.isend or irecv, got {op!r}")
        self.op, self.tensor, self.peer, self.group = op, tensor, peer, resolve(group)


def batch_isend_irecv(p2p_op_list: Sequence[P2POp]) -> list[Any]:
    """Carry out the transfers together, so that their order cannot deadlock, and return their tasks."""
    if not isinstance(p2p_op_list, list | tuple) or not all(isinstance(each, P2POp) for each in p2p_op_list):
        raise RuntimeError("`p2p_op_list` must be a list of P2POp")
    tasks = [task for each in p2p_op_list if (task := each.op(each.tensor, each.peer, each.group))]
    for task in tasks:
        task.wait()
    return tasks
