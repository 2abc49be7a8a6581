"""Views and writes. Values never change: a write gives a storage a new one, and views are cut again."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..base import flags
from ..base.recorder import active, current
from ..ir import kernel
from ..ir.value import ArrayType, Value
from ..place import Place
from ..runtime.grad_mode import grad_mode
from ..runtime.tape import state
from ..tensor import Cut, Storage, Tensor, View, borrowed, share, snapshot, wrap
from . import borrowing
from .apply import apply, writes


def as_view(
    source: Tensor,
    result: Tensor,
    take: Callable[[Tensor], Tensor],
    put_back: Callable[[Tensor, Tensor], Tensor] | None = None,
    *,
    strides: Callable[[list[int]], list[int] | None],
    keeps_order: bool = False,
) -> Tensor:
    """Make the fresh tensor `result`, which is `take(source)`, share writes with `source`. See `Cut`."""
    parent, storage = source._view, source._storage
    value = result._storage.value if result._view is None else result._value
    if parent is None:
        base, previous, shares_history = source, None, state.grad_enabled
    else:
        base, previous, shares_history = parent.base, parent.cut, state.grad_enabled and parent.shares_history
    cut = Cut(take, put_back, strides, keeps_order, previous)
    result._view = View(base, cut, value, storage.changed_at, shares_history)
    result._storage = storage
    return result


def as_strided_view(source: Tensor, result: Tensor, *cut: Any, **options: Any) -> Tensor:
    """`as_view`, for what Paddle makes a view by its strides. With `FLAGS_use_stride_kernel` off it is a copy."""
    return as_view(source, result, *cut, **options) if flags.get("FLAGS_use_stride_kernel") else result


def alias(source: Tensor, twin: Tensor) -> Tensor:
    """Make `twin`, which equals `source`, a view of the whole of it."""
    return as_view(source, twin, snapshot, lambda whole, part: part, strides=list, keeps_order=True)


def detach(tensor: Tensor) -> Tensor:
    """A tensor that shares writes with `tensor` and has no history."""
    if current.top.capture is not None:  # it must be read through `tensor`, which the capture knows
        with grad_mode(False):
            return alias(tensor, wrap(tensor._value))
    twin, view = share(tensor._storage), tensor._view
    if view is not None:
        twin._view = View(share(tensor._storage), view.cut, view.value, view.seen_at, True)
    return twin


def _scatter(whole: Any, positions: Any, part: Any) -> Any:
    return whole.ravel().at[positions.ravel()].set(part.ravel()).reshape(whole.shape)


def _put_back(cut: Cut, whole: Tensor, part: Tensor) -> Tensor:
    if cut.put_back is not None:
        return cut.put_back(whole, part)
    # Cutting an array of positions in the same way tells where each element of the view came from.
    positions = cut.take(wrap(Value(np.arange(whole.size).reshape(whole.shape))))
    values = [whole._value, positions._value, part._value]
    types = tuple(ArrayType(value.shape, value.dtype) for value in values)
    scatter = kernel.cached("set", _scatter, types)
    return apply(scatter, values, [whole, None, part] if state.grad_enabled else (), "nothing")[0]


def _store(target: Tensor, source: Tensor, with_history: bool) -> None:
    view, storage, value = target._view, target._storage, source._value
    if active:
        current.top.read(target)
    if view is None:
        storage.replace(value)
    elif not (borrowed and borrowing.write_part(target, ..., source)):
        base, cuts = target._base(view), view.cut.chain()
        # A leaf stays a leaf when it is written through a view.
        reaches_base = with_history and view.shares_history and (base._stop or not base.is_leaf)
        with grad_mode(reaches_base):
            wholes = [snapshot(base)]
            for cut in cuts[:-1]:
                wholes.append(cut.take(wholes[-1]))
            updated = source
            for cut, whole in zip(reversed(cuts), reversed(wholes)):
                updated = _put_back(cut, whole, updated)
        storage.replace(updated._value)
        if reaches_base:
            base._take_history(updated)
        elif with_history:
            view.shares_history = False
    if with_history:
        target._take_history(source)


def assign(target: Tensor, source: Tensor) -> None:
    """Give `target` the value of `source`, of the same shape and dtype, unseen by autograd."""
    if active and current.top.stager is not None:
        current.top.stager.call(assign, (target, source), {})
    else:
        _store(target, source, False)


def rebind(target: Tensor, value: Value) -> None:
    """Move `target` to new memory holding `value`, of any shape and dtype. Its aliases stay behind."""
    if active:
        current.top.read(target)
    storage = target._storage.successor(wrap(value)._storage)
    storage.version = target._storage.version
    target._storage, target._view = storage, None


def move(target: Tensor, where: Place) -> None:
    """Bring `target`, with its history, to the device `where`. Its aliases stay behind."""
    if target.place != where:
        rebind(target, state.tape.moved(target._value, where))


def overwrite(target: Tensor, source: Tensor) -> None:
    """`assign` where the shape and dtype agree, else `rebind`."""
    old, new = target._value, source._value
    if old.shape == new.shape and old.dtype == new.dtype:
        assign(target, source)
    else:
        rebind(target, new)


def _refuse_leaf(target: Tensor) -> None:
    if state.grad_enabled and target.is_leaf and not target._stop:
        raise ValueError(
            f"(InvalidArgument) Leaf Tensor ({target.name}) that doesn't stop gradient can't be written in place. "
            "Do it under paddle.no_grad(), or use set_value()."
        )


def write(target: Tensor, source: Tensor, may_resize: bool = False) -> Tensor:
    """An in-place op: `target` takes the value and history of `source`, and its version goes up."""
    _refuse_leaf(target)
    old, new = (target._view or target._storage).value, source._value
    if old.shape != new.shape and not may_resize:
        raise ValueError(
            f"(InvalidArgument) An in-place op cannot change shape {list(old.shape)} to {list(new.shape)}."
        )
    if old.shape != new.shape or old.dtype != new.dtype:
        rebind(target, new)
    _store(target, source, state.grad_enabled)
    count_write(target._storage)
    return target


def count_write(storage: Storage) -> None:
    """The change just made to `storage` was an in-place op, which a backward pass must know of."""
    storage.version += 1
    writes.latest = storage.bumped_at = storage.changed_at


def reshape_in_place(target: Tensor, reshape: Callable[[Tensor], Tensor]) -> Tensor:
    """Turn `target` into the view `reshape(target)`."""
    _refuse_leaf(target)
    if current.top.capture is not None and current.top.capture.is_outside(target):
        current.top.capture.interrupt("an in-place reshape of a tensor from outside")
    before = wrap(target._value)
    before._storage = target._storage
    before._view, before._edge, before._stop = target._view, target._edge, target._stop
    after = reshape(before)
    target._storage, target._view = after._storage, after._view
    if state.grad_enabled:
        target._take_history(after)
    return target
