"""Tensors of which each rank of a group has a part or a copy. Nothing here is seen by autograd."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from jax import lax

from ... import ops
from ..._core import place
from ..._core.access import dtype_of, shape_of, value_of
from ..._core.dispatch import mutation
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.ir.value import zeros
from ..._core.tensor import Tensor, wrap
from .._exchange import fused, gathered, reduced
from .._gradient_sync import broadcast_values
from .._groups import resolve


def size_of(group: Any) -> int:
    return resolve(group).nranks


def rank_in(group: Any) -> int:
    return resolve(group).rank


def joined(x: Tensor, group: Any, axis: int) -> Tensor:
    """Every rank's `x`, end to end."""
    return wrap(value_of(x)) if size_of(group) == 1 else ops.concat(gathered(x, group).unbind(), axis)


@op
def _share(x: Array, position: Scalar, count: int, axis: int) -> Array:
    """`position` is an input, so that all ranks record the same op."""
    size = x.shape[axis] // count
    return lax.dynamic_slice_in_dim(x, position * size, size, axis)


def own_part(x: Tensor, group: Any, axis: int) -> Tensor:
    """This rank's equal share of `x`."""
    if x.shape[axis] % size_of(group):
        raise AssertionError(f"Axis {axis} of shape {list(x.shape)} does not divide among {size_of(group)} ranks.")
    return _share(wrap(value_of(x)), rank_in(group), size_of(group), axis % x.ndim)  # type: ignore[no-any-return]


def broadcast_in_place(tensors: Sequence[Tensor], position: int, group: Any) -> None:
    """Give each tensor the value that it has at `position` in the group."""
    if size_of(group) > 1:
        broadcast_values(tensors, resolve(group).ranks[position], group)


def reduce_in_place(tensors: Sequence[Tensor], group: Any, scale: float | None = None) -> None:
    """Replace each tensor by its sum over the group times `scale`; by default, by its mean."""
    factor = 1 / size_of(group) if scale is None else scale
    for each, result in zip(tensors, fused(lambda flat: reduced(flat * factor, group), tensors)):
        mutation.assign(each, result)


def gradient_to_use(parameter: Tensor) -> Tensor | None:
    """The float32 `main_grad` that MixPrecisionLayer keeps, or else `.grad`."""
    main = getattr(parameter, "main_grad", None)
    return parameter.grad if main is None else main  # type: ignore[no-any-return]


def with_gradients(parameters: Iterable[Tensor]) -> list[tuple[Tensor, Tensor]]:
    return [(p, g) for p in parameters if not p.stop_gradient and (g := gradient_to_use(p)) is not None]


def set_gradient(parameter: Tensor, gradient: Tensor | None) -> None:
    if hasattr(parameter, "main_grad"):
        parameter.main_grad = None if gradient is None else gradient.astype("float32")
    else:
        parameter.grad = gradient


def zero_gradient(parameter: Tensor, like: Tensor) -> None:
    """Give it zeros that take no memory, with its own shape and the dtype of `like`."""
    blank = wrap(zeros(shape_of(parameter), dtype_of(like)))
    setattr(parameter, "main_grad" if hasattr(parameter, "main_grad") else "grad", blank)


def fill_missing_gradients(parameters: Iterable[Tensor], group: Any) -> list[Tensor]:
    """Give zeros to the parameters that only other ranks used, and return the trainable ones."""
    trainable = [each for each in dict.fromkeys(parameters) if not each.stop_gradient]
    present = [gradient_to_use(each) is not None for each in trainable]
    counts = reduced(ops.to_tensor(present, "int32"), group)
    for each, users in zip(trainable, () if all(present) else counts.tolist()):  # a read would end the step
        if users and gradient_to_use(each) is None:
            set_gradient(each, ops.zeros(each.shape, each.dtype))
    return trainable


def reduce_gradients(parameters: Iterable[Tensor], group: Any, scale: float | None = None) -> None:
    """`reduce_in_place` of the gradients. A parameter that only some ranks used has zeros on the others."""
    if size_of(group) > 1 or scale not in (None, 1):
        pairs = with_gradients(fill_missing_gradients(parameters, group))
        reduce_in_place([gradient for _, gradient in pairs], group, scale)


def check_offload(option: str, asked: object) -> None:
    """On a CPU, tensors are on the host already."""
    if asked and not place.traits().on_host:
        raise NotImplementedError(f"`{option}` is not supported by paddle_jax on an accelerator; leave it off.")
