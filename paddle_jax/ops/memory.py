"""Paddle's private handles on a tensor's memory, with which libraries free, share and move it."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import set_storage, set_view, storage_of, value_of, view_of
from .._core.dispatch import borrowing, mutation
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.indexing import basic_view
from .._core.dispatch.registry import add_method, method
from .._core.ir.value import Unallocated
from .._core.place import Place, as_place
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor, share, wrap
from .construction import to


def _as_shape(x: Tensor, shape: Sequence[int]) -> Tensor:
    """A tensor without history over the first elements of the memory of `x`."""
    if view_of(x) is None and x.shape == shape:
        return share(storage_of(x))
    with grad_mode(False):
        whole = mutation.alias(x, wrap(value_of(x)))
        if x.shape == shape:
            return whole
        return basic_view(whole.reshape([-1]), slice(math.prod(shape)), always=True).reshape(shape)


def point_at(target: Tensor, source: Tensor, shape: Sequence[int]) -> None:
    """Make `target`, which keeps its history, a window of `shape` on the memory of `source`."""
    if math.prod(shape) > source.size:
        raise ValueError(f"(InvalidArgument) A buffer of {source.size} elements cannot hold shape {list(shape)}.")
    if view_of(source) is None and storage_of(source) is storage_of(target):  # a view cannot be its own base
        source = share(storage_of(source))
    window = _as_shape(source, shape)
    storage_of(target).unwatch()
    set_storage(target, storage_of(window))
    set_view(target, view_of(window))


@method
def _is_initialized(self: Tensor) -> bool:
    """False once the memory has been freed, and for a parameter made under `LazyGuard`, until it is written."""
    return type((self._view or self._storage).value) is not Unallocated


@method
def _clear_data(self: Tensor) -> None:
    """Let go of the elements. The shape, dtype and history stay, and so do the tensors that share them."""
    value = (self._view or self._storage).value
    mutation.rebind(self, Unallocated(value.shape, value.dtype))


for _name in ("_clear", "_clear_dataptr", "_clear_to_zero_allocation"):
    add_method(_name, _clear_data)
add_method("_is_dense_tensor_hold_allocation", _is_initialized)


@method
def _share_buffer_to(self: Tensor, dst: Tensor) -> None:
    """Let `dst` see this tensor's memory through its own shape; an empty `dst` takes this one's."""
    point_at(dst, self, dst.shape if dst.size else self.shape)


add_method("_unsafe_share_buffer_to", _share_buffer_to)


@method
def _share_underline_tensor_to(self: Tensor, dst: Tensor) -> None:
    point_at(dst, self, self.shape)


@method
def _is_shared_buffer_with(self: Tensor, tensor: Tensor) -> bool:
    return self._storage is storage_of(tensor)


@method
def _slice(self: Tensor, begin: int, end: int) -> Tensor:
    """A view of some rows, without history."""
    if not 0 <= begin <= end <= len(self):
        raise IndexError(f"(OutOfRange) Rows {begin} to {end} are not within a tensor of {len(self)}.")
    with grad_mode(False):
        return basic_view(self, slice(int(begin), int(end)), always=True)


@method
def _copy_to(self: Tensor, place: Any, blocking: bool = True) -> Tensor:
    """A copy on `place`, without history."""
    copy = wrap(self._value)
    mutation.move(copy, as_place(place))
    copy.persistable = self.persistable
    return copy


@method
def _to(
    self: Tensor, device: Any = None, dtype: Any = None, blocking: Any = None, copy_tensor: Any = None
) -> Tensor:
    return to(self, device=device, dtype=dtype, copy=bool(copy_tensor))


@method
def _md5sum(self: Tensor) -> str:
    return hashlib.md5(self._value.numpy().tobytes(), usedforsecurity=False).hexdigest()


@method
def _holder_size(self: Tensor) -> int:
    """The bytes of the whole memory that this tensor is in."""
    whole = self._storage.value
    return math.prod(whole.shape) * whole.dtype.itemsize if _is_initialized(self) else 0


@method
def data_ptr(self: Tensor) -> int:
    """The address of this tensor's first element on the host, through which libraries read and write.

    Use it soon, or ask again: docs/differences.md says how long it follows the tensor.
    """
    return borrowing.address(self._storage) + self.offset if _is_initialized(self) else 0


@method
def _zero_grads(self: Tensor) -> None:
    self.clear_gradient()


@method
def _set_grad_ivar(self: Tensor, value: Tensor) -> None:
    self.grad = value


@method
def _copy_gradient_from(self: Tensor, tensor: Tensor) -> None:
    """Make `.grad` share the memory of `tensor`, so that backward adds to that."""
    self.grad = tensor
    point_at(self.grad, tensor, self.shape)


@method
def _register_backward_hook(self: Tensor, hook: Callable[[], Any]) -> None:
    """Call `hook()` whenever backward has added to the `.grad` of this leaf."""
    if self.stop_gradient or not self.is_leaf:
        raise ValueError("(InvalidArgument) Only a leaf tensor that needs a gradient takes a backward hook.")
    node = self._gradient_edge()[0]
    node.afterwards = (*node.afterwards, hook)


@method
def _apply_backward_hook(self: Tensor) -> None:
    """Run the backward hooks now, for code that has filled in the gradient by hand."""
    for hook in () if self._edge is None else self._edge[0].afterwards:
        hook()


@method
def _reset_grad_inplace_version(self: Tensor, set_to_zero: bool = True) -> None:
    if set_to_zero and self.grad is not None:
        storage_of(self.grad).version = 0


@method
def _use_gpudnn(self: Tensor, use_gpudnn: bool = True) -> Tensor:
    """The tensor itself: XLA chooses the kernels."""
    return self


@method
def _is_shared_underline_tensor_with(self: Tensor, tensor: Tensor) -> bool:
    return _is_shared_buffer_with(self, tensor) and (self.shape, self.offset) == (tensor.shape, tensor.offset)


add_method("_offset", lambda self: self.offset)
add_method("_grad_name", lambda self: f"{self.name}@GRAD")
add_method("_inplace_version", lambda self: self.inplace_version)
add_method("_place_str", property(lambda self: str(self.place)))


class TensorMemory:
    """What `Tensor.get_tensor()` gives. `np.array` reads it, and every change reaches the tensor."""

    def __init__(self, owner: Tensor) -> None:
        self._owner = owner

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return self._owner.__array__(dtype)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return repr(self._owner)

    def shape(self) -> list[int]:
        return list(self._owner.shape)

    _get_dims = shape

    def set(self, array: Any, place: Any = None, zero_copy: bool = False) -> None:
        """Hold a copy of `array`, whatever its shape and dtype; with `zero_copy`, its very memory."""
        if zero_copy:
            self._share_data_with(borrowing.over_array(array))
        else:
            mutation.overwrite(self._owner, as_tensor(np.asarray(array)))
        if place is not None:
            mutation.move(self._owner, as_place(place))

    def _copy_from(self, tensor: TensorMemory | Tensor, place: Any = None) -> None:
        mutation.overwrite(self._owner, _owner_of(tensor))
        if place is not None:
            mutation.move(self._owner, as_place(place))

    def _share_data_with(self, tensor: TensorMemory | Tensor) -> TensorMemory:
        source = _owner_of(tensor)
        point_at(self._owner, source, source.shape)
        return self

    _share_data_nocheck_with = _share_data_with

    def _set_dims(self, dims: Sequence[int]) -> None:
        """See the same memory in another shape; a tensor without any stays without."""
        owner = self._owner
        if owner.size and _is_initialized(owner):
            point_at(owner, owner if view_of(owner) is None else owner.detach(), list(dims))
        else:
            mutation.rebind(owner, Unallocated(tuple(dims), dtypes.as_numpy(owner.dtype)))

    def _slice(self, begin: int, end: int) -> TensorMemory:
        return TensorMemory(_slice(self._owner, begin, end))

    def _copy(self, place: Any) -> TensorMemory:
        return TensorMemory(_copy_to(self._owner, place))

    def _ptr(self) -> int:
        return data_ptr(self._owner)

    def lod(self) -> list[list[int]]:
        """No tensor has levels of detail here."""
        return []

    def _clear(self) -> None:
        _clear_data(self._owner)

    def _is_initialized(self) -> bool:
        return _is_initialized(self._owner)

    def _numel(self) -> int:
        return int(self._owner.size)

    def _dtype(self) -> dtypes.dtype:
        return self._owner.dtype

    def _place(self) -> Place:
        return self._owner.place


def _owner_of(memory: TensorMemory | Tensor) -> Tensor:
    return memory._owner if isinstance(memory, TensorMemory) else memory


add_method("get_tensor", lambda self: TensorMemory(self))
add_method("value", lambda self: self)
