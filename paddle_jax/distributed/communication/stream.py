"""The collectives in their general form: one tensor, cut along its first axis, may stand for a list.

Results are written in place and unseen by autograd. A collective that follows pending ops joins their step.
A rank outside the group does nothing, and gets None.
"""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

from ... import ops
from ..._core.access import array_of
from ..._core.base.recorder import current
from ..._core.dispatch import interception, staging
from ..._core.dispatch.convert import from_host
from ..._core.ir.value import Value
from ..._core.runtime.grad_mode import grad_mode
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor, wrap
from .. import _exchange, _job, _mailbox
from .._exchange import ReduceOp, checked, store
from .._groups import Group, position_of, resolve
from .._mailbox import Task

__all__ = [
    "all_gather",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "broadcast",
    "gather",
    "recv",
    "reduce",
    "reduce_scatter",
    "scatter",
    "send",
]

Tensors: TypeAlias = Tensor | list[Tensor]
_DYNAMIC_ONLY = ("alltoall_single", "recv", "send")


def _collective(body: Callable[..., Task | None]) -> Callable[..., Any]:
    """What every collective does about `group`, `sync_op` and `use_calc_stream`."""
    signature = inspect.signature(body)

    @functools.wraps(body)
    def call(*args: Any, **kwargs: Any) -> Task | None:
        given = signature.bind(*args, **kwargs).arguments
        group, waits = resolve(given.get("group")), given.get("sync_op", True)
        if given.get("use_calc_stream") and not waits:
            raise RuntimeError("`use_calc_stream` needs `sync_op=True`")
        if not group.is_member():
            warnings.warn(f"Rank {_job.rank()} is not in the group {group.ranks}, and takes no part", stacklevel=2)
            return None
        if staging.stager() is not None and body.__name__ in _DYNAMIC_ONLY:
            raise NotImplementedError(
                f"`{body.__name__}` cannot be part of a Program. Call it in dynamic mode on the fetched values."
            )
        is_part_of_a_step = state.tape.recording.nodes and not state.tape.recording.step_ended
        with grad_mode(False), interception.using_policy(None):
            task = body(*args, **kwargs) or Task()
        if waits:
            task.wait()
            if not is_part_of_a_step and current.top.capture is None and staging.stager() is None:
                state.tape.settle()
        return task

    return call


def _stacked(source: Tensors | None, group: Group) -> Tensor:
    """One row for each rank."""
    if isinstance(source, Tensor):
        if not source.ndim or source.shape[0] % group.nranks:
            raise ValueError(
                f"A tensor of shape {list(source.shape)} cannot be cut into {group.nranks} equal parts"
            )
        if 0 in source.shape:
            return ops.zeros([group.nranks, source.shape[0] // group.nranks, *source.shape[1:]], source.dtype)  # type: ignore[no-any-return]
        return source.reshape([group.nranks, -1, *source.shape[1:]])  # type: ignore[no-any-return]
    if not source:
        raise RuntimeError("The list of tensors to send is empty")
    if len(source) != group.nranks:
        raise ValueError(f"Expected a tensor for each of the {group.nranks} ranks, got {len(source)}")
    return ops.stack(list(map(checked, source)))  # type: ignore[no-any-return]


def _fill(targets: Tensors, parts: Tensor | Sequence[Tensor]) -> None:
    """An empty list grows; otherwise the tensors that are there are written to."""
    if isinstance(targets, Tensor):
        store(targets, parts if isinstance(parts, Tensor) else _exchange.flattened(parts))
    elif not isinstance(targets, list):
        raise TypeError(f"The output must be a Tensor or a list, got {type(targets).__name__}")
    elif not targets:
        targets += [each.clone() for each in parts]
    elif len(targets) != len(parts):
        raise ValueError(f"The output list must be empty or hold {len(parts)} tensors, got {len(targets)}")
    else:
        for index, part in enumerate(parts):
            # `[zeros] * n` is a common way to make such a list.
            if targets[index] is None or sum(each is targets[index] for each in targets) > 1:
                targets[index] = part.clone()
            else:
                store(targets[index], part)


@_collective
def all_reduce(
    tensor: Tensor,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Replace `tensor` by its reduction over the ranks."""
    store(tensor, _exchange.reduced(tensor, group, op))


@_collective
def reduce(
    tensor: Tensor,
    dst: int = 0,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """`all_reduce` that only changes the tensor of `dst`."""
    position_of(dst, resolve(group))
    result = _exchange.reduced(tensor, group, op)
    if dst == _job.rank():
        store(tensor, result)


@_collective
def broadcast(
    tensor: Tensor, src: int, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> None:
    """Replace `tensor` by that of `src`."""
    store(tensor, _exchange.broadcasted(tensor, src, group))


@_collective
def all_gather(
    tensor_or_tensor_list: Tensors,
    tensor: Tensor,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Collect every rank's `tensor`, on every rank."""
    _fill(tensor_or_tensor_list, _exchange.gathered(tensor, group))


@_collective
def gather(
    tensor: Tensor,
    gather_list: list[Tensor] | None = None,
    dst: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Collect every rank's `tensor` on `dst`."""
    position_of(dst, resolve(group))
    if dst == _job.rank() and gather_list is None:
        raise AssertionError("The rank `dst` needs a `gather_list`")
    result = _exchange.gathered(tensor, group)
    if dst == _job.rank() and gather_list is not None:
        _fill(gather_list, result)


@_collective
def scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors | None = None,
    src: int = 0,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Hand each rank its part of what `src` holds."""
    group = resolve(group)
    root, shape = position_of(src, group), [group.nranks, checked(tensor).size]
    parts = ops.zeros(shape, tensor.dtype)
    if root == group.rank:
        store(parts, _stacked(tensor_or_tensor_list, group))
    store(tensor, _exchange.exchanged(parts, group)[root])


@_collective
def reduce_scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Tensors,
    op: int = ReduceOp.SUM,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Rank i gets the reduction of every rank's part i."""
    store(tensor, _exchange.reduce_scattered(_stacked(tensor_or_tensor_list, resolve(group)), group, op))


def _exchange_uneven(parts: Sequence[Tensor], group: Group) -> list[Tensor]:
    """Part i goes to rank i; what comes back is flat. Parts travel padded to the largest of any rank."""
    sizes = _exchange.gathered(from_host(np.array([each.size for each in parts], np.int64)), group).numpy()
    longest = int(sizes.max())
    padded = [_exchange.flattened([each, ops.zeros([longest - each.size], each.dtype)]) for each in parts]
    rows = _exchange.exchanged(ops.stack(padded), group)
    return [rows[index, :size] for index, size in enumerate(sizes[:, group.rank].tolist())]


@_collective
def alltoall(
    out_tensor_or_tensor_list: Tensors,
    in_tensor_or_tensor_list: Tensors,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """Send part i to rank i, and receive part i from it. Parts in lists may differ in their first axis."""
    targets, parts, group = out_tensor_or_tensor_list, in_tensor_or_tensor_list, resolve(group)
    if targets is None or parts is None or isinstance(targets, Tensor) != isinstance(parts, Tensor):
        raise RuntimeError("The input and the output must both be Tensors, or both be lists")
    if isinstance(parts, Tensor) or len(parts) != group.nranks or staging.stager() is not None:
        _fill(targets, _exchange.exchanged(_stacked(parts, group), group))
        return
    received = _exchange_uneven(list(map(checked, parts)), group)
    shapes = [own.shape if own.size == new.size else [-1, *own.shape[1:]] for own, new in zip(parts, received)]
    _fill(
        targets,
        [
            new if targets and targets[0] is not None else new.reshape(shape)
            for new, shape in zip(received, shapes)
        ],
    )


def _split_sizes(sizes: Sequence[int] | None, tensor: Tensor, group: Group) -> list[int]:
    rows = checked(tensor).shape[0] if tensor.ndim else 1
    found = (
        [int(each) for each in sizes]
        if sizes is not None and len(sizes)
        else [rows // group.nranks] * group.nranks
    )
    if len(found) != group.nranks or sum(found) != rows or min(found) < 0:
        raise ValueError(f"(InvalidArgument) {rows} rows cannot be cut into {found} for {group.nranks} ranks")
    return found


@_collective
def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    out_split_sizes: Sequence[int] | None = None,
    in_split_sizes: Sequence[int] | None = None,
    group: Group | None = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> None:
    """`alltoall` of a tensor's rows, in runs of the given lengths or in equal ones."""
    group = resolve(group)
    outgoing, incoming = (
        _split_sizes(in_split_sizes, in_tensor, group),
        _split_sizes(out_split_sizes, out_tensor, group),
    )
    ends = np.cumsum(outgoing).tolist()
    received = _exchange_uneven([in_tensor[end - size : end] for end, size in zip(ends, outgoing)], group)
    row = int(np.prod(out_tensor.shape[1:]))
    if [each.size for each in received] != [rows * row for rows in incoming]:
        sent = [int(each.size) for each in received]
        raise ValueError(
            f"(InvalidArgument) Expected {incoming} rows of {row} elements, but was sent {sent} elements"
        )
    _fill(out_tensor, received)


@_collective
def send(
    tensor: Tensor, dst: int = 0, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task:
    """Send the present value of `tensor` to `dst`."""
    position_of(dst, resolve(group))
    return _mailbox.post_send(array_of(checked(tensor)).copy(), dst, resolve(group).id)


@_collective
def recv(
    tensor: Tensor, src: int = 0, group: Group | None = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task:
    """Write the next tensor that `src` sends to `tensor`. Without `sync_op`, wait for the task before reading."""
    position_of(src, resolve(group))
    checked(tensor)
    return _mailbox.post_receive(lambda array: store(tensor, wrap(Value(array))), src, resolve(group).id)
