"""What code outside the engine may know of a Tensor and do to it. Only a Tensor's own methods touch its slots."""

import numpy as np

from .ir.value import Shape, Value
from .tensor import Edge, Storage, Tensor, View, wrap


def value_of(tensor: Tensor) -> Value:
    """The present value, as an op reads it: a view is cut again, and a capture notes the read."""
    return tensor._value.settled()


def array_of(tensor: Tensor) -> np.ndarray:
    """The elements on the host, without a copy where possible. Never write to them."""
    return tensor._value.numpy()


def shape_of(tensor: Tensor) -> Shape:
    return tensor._value.shape


def dtype_of(tensor: Tensor) -> np.dtype:
    return tensor._value.dtype


def unwatched_value(tensor: Tensor) -> Value:
    """The present value, with no capture noting the read."""
    return tensor._unwatched_value()


def held_value(tensor: Tensor) -> Value:
    """The last value, at no cost. It has the right shape and dtype, but a view's elements may be stale."""
    return (tensor._view or tensor._storage).value


def storage_of(tensor: Tensor) -> Storage:
    return tensor._storage


def set_storage(tensor: Tensor, storage: Storage) -> None:
    tensor._storage = storage


def view_of(tensor: Tensor) -> View | None:
    """None for a tensor that covers its whole storage."""
    return tensor._view


def set_view(tensor: Tensor, view: View | None) -> None:
    tensor._view = view


def strides_of(tensor: Tensor) -> list[int] | None:
    """The strides that it would have in Paddle's memory, if they can be told."""
    return tensor._strides()


def is_stopped(tensor: Tensor) -> bool:
    """Whether ops take it for a constant. Unlike `stop_gradient`, true for a `.grad`."""
    return tensor._stop


def set_stopped(tensor: Tensor, stop: bool) -> None:
    tensor._stop = stop


def history_of(tensor: Tensor) -> Edge | None:
    """Where its gradient goes, if that has been settled."""
    return tensor._edge


def set_history(tensor: Tensor, edge: Edge | None) -> None:
    tensor._edge = edge


def take_history(tensor: Tensor, source: Tensor) -> None:
    """Send the gradient of `tensor` where that of `source` goes."""
    tensor._take_history(source)


def as_gradient(value: Value) -> Tensor:
    """A tensor fit to be kept as a `.grad`."""
    gradient = wrap(value)
    gradient._is_gradient = True
    return gradient


def kept_gradient(tensor: Tensor) -> Tensor | None:
    """`.grad`, with no capture noting the read."""
    return tensor._grad


def keep_gradient(tensor: Tensor, gradient: Tensor | None) -> None:
    tensor._grad = gradient
