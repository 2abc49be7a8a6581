"""Views and writes. Values never change: a write gives a storage a new one, and views are cut again."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import place
from ..base import flags, settings
from ..base.recorder import active, current
from ..ir import striding, templates
from ..ir.striding import Placement
from ..ir.value import ArrayType, Shape, Value, zeros
from ..place import Place
from ..runtime.grad_mode import grad_mode
from ..runtime.tape import state
from ..tensor import PLAIN_TENSORS, Cut, Storage, Tensor, View, borrowed, share, snapshot, wrap
from . import borrowing, patches
from .apply import apply, writes
from .convert import from_host
from .patches import Patch, Patched

# A chain of cuts this long becomes one cut, so that a view that is carried round a loop costs the same each time.
_LONGEST_CHAIN = 8
# A compiled step would rather take a large array as it lies than be handed a strided view of it.
_MOST_VIEWED = 1 << 16
_new, _made = object.__new__, tuple.__new__


def as_view(
    source: Tensor,
    result: Tensor,
    take: Callable[[Tensor], Tensor],
    put_back: Callable[[Tensor, Tensor], Tensor] | None = None,
    *,
    strides: Callable[[list[int]], list[int] | None],
    keeps_order: bool = False,
    start: Callable[[list[int]], int] | None = None,
) -> Tensor:
    """Make the fresh tensor `result`, which is `take(source)`, share writes with `source`. See `Cut`."""
    value = result._storage.value if result._view is None else result._value
    return _attached(source, result, value, _made(Cut, (take, put_back, strides, keeps_order, start, None, 1)))


def view_by(source: Tensor, cut: Cut, on_host: Callable[[np.ndarray], np.ndarray]) -> Tensor:
    """`as_view` for a cut that is made once and used often. `on_host` is what it does to a small array."""
    if not (active or borrowed or place.several) and type(source) in PLAIN_TENSORS and settings.mode == "auto":
        array = (source._storage.value if source._view is None else source._value).data
        if type(array) is np.ndarray and array.size <= _MOST_VIEWED and (source._stop or not state.grad_enabled):
            value = _new(Value)
            value.data = array = on_host(array)
            value.shape, value.dtype = array.shape, array.dtype
            return _attached(source, _new(Tensor), value, cut)
    result = cut.take(source)
    return _attached(source, result, result._storage.value, cut)


def _attached(source: Tensor, result: Tensor, value: Value, cut: Cut) -> Tensor:
    parent, storage, view = source._view, source._storage, _new(View)
    if parent is None:
        view.base, view.shares_history = source, state.grad_enabled
    else:
        view.base, view.shares_history = parent.base, parent.shares_history and state.grad_enabled
        depth = parent.cut.depth + 1
        cut = _made(Cut, (*cut[:5], parent.cut, depth))
        if depth == _LONGEST_CHAIN and type(storage) is Storage and not patches.is_recorded():
            cut = _in_one(cut, storage.value.shape, value.shape)
    view.cut, view.value, view.seen_at = cut, value, storage.changed_at
    result._storage, result._view = storage, view
    if storage.views is not None:
        storage.views.add(view)
    return result


def _placement(last: Cut, whole: Shape, shape: Shape) -> Placement | None:
    start, strides = 0, striding.row_major(whole)
    for cut in last.chain():
        if cut.start is None:
            return None
        start += cut.start(strides)
        if (following := cut.strides(strides)) is None:
            return None
        strides = following
    return Placement(start, shape, strides)


def _in_one(last: Cut, whole_shape: Shape, shape: Shape) -> Cut:
    placement = _placement(last, whole_shape, shape)
    if placement is None:
        return last

    def take(whole: Tensor) -> Tensor:
        array = whole._value.on_host() if whole._stop or not state.grad_enabled else None
        if array is not None:
            return wrap(Value(placement.within(np.asarray(array, order="C"))))
        return _applied("take", _gather, whole, from_host(placement.positions()))

    def put_back(whole: Tensor, part: Tensor) -> Tensor:
        return _applied("set", _scatter, whole, from_host(placement.positions()), part)

    return Cut(take, put_back, lambda _: placement.strides.copy(), False, lambda _: placement.start)


def as_strided_view(source: Tensor, result: Tensor, *cut: Any, **options: Any) -> Tensor:
    """`as_view`, for what Paddle makes a view by its strides. With `FLAGS_use_stride_kernel` off it is a copy."""
    return as_view(source, result, *cut, **options) if flags.get("FLAGS_use_stride_kernel") else result


def alias(source: Tensor, twin: Tensor) -> Tensor:
    """Make `twin`, which equals `source`, a view of the whole of it."""
    return as_view(
        source, twin, snapshot, lambda whole, part: part, strides=list, keeps_order=True, start=striding.same_start
    )


def detach(tensor: Tensor) -> Tensor:
    """A tensor that shares writes with `tensor` and has no history."""
    if current.top.capture is not None:  # it must be read through `tensor`, which the capture knows
        with grad_mode(False):
            return alias(tensor, wrap(tensor._value))
    twin, view = share(tensor._storage), tensor._view
    if view is not None:
        twin._view = View(share(tensor._storage), view.cut, view.value, view.seen_at, True)
        if tensor._storage.views is not None:
            tensor._storage.views.add(twin._view)
    return twin


def _scatter(whole: Any, positions: Any, part: Any) -> Any:
    return whole.ravel().at[positions.ravel()].set(part.ravel()).reshape(whole.shape)


def _gather(whole: Any, positions: Any) -> Any:
    return whole.ravel()[positions]


def _applied(name: str, function: Callable[..., Any], *inputs: Tensor) -> Tensor:
    values = [each._value for each in inputs]
    found = templates.cached(name, function, tuple(ArrayType(value.shape, value.dtype) for value in values))
    return apply(found, values, inputs if state.grad_enabled else (), "nothing")  # type: ignore[no-any-return]


def _put_back(cut: Cut, whole: Tensor, part: Tensor) -> Tensor:
    if cut.put_back is not None:
        return cut.put_back(whole, part)
    # Cutting an array of positions in the same way tells where each element of the view came from.
    positions = cut.take(wrap(Value(np.arange(whole.size).reshape(whole.shape))))
    return _applied("set", _scatter, whole, positions, part)


def write_patch(storage: Storage, patch: Patch) -> None:
    """Apply `patch` to `storage`, whose views let go of their stale parts of its memory."""
    storage.replace(Patched(storage.value, patch._replace(is_write=True)))
    if storage.views is None:
        storage.views = weakref.WeakSet()
    while storage.views:
        with contextlib.suppress(KeyError):  # the last one may have died meanwhile
            view = storage.views.pop()
            view.value, view.seen_at = zeros(view.value.shape, view.value.dtype), -1


def _patch_for(target: Tensor, source: Tensor) -> Patch | None:
    """The patch to the storage of `target` that gives it the value of `source`, if that is the cheaper way."""
    view, value = target._view, source._value
    is_change = type(value) is Patched and value.before is target._unwatched_value()
    patch = value.patch if is_change else Patch((), ..., value)  # type: ignore[attr-defined]
    if view is None:
        return patch if is_change and patches.is_kept_on_host(target, 0) else None
    if not (patches.is_kept_on_host(target, 0) if is_change else patches.suits(target, source)):
        return None
    placement = _placement(view.cut, target._storage.value.shape, value.shape)
    return None if placement is None else patch._replace(path=(placement.within, *patch.path))


def _store_through(target: Tensor, view: View, source: Tensor, with_history: bool) -> None:
    base = target._base(view)
    # A leaf stays a leaf when it is written through a view.
    reaches_base = with_history and view.shares_history and (base._stop or not base.is_leaf)
    if (not reaches_base or (base._stop and source._stop)) and (patch := _patch_for(target, source)):
        write_patch(target._storage, patch)
    else:
        cuts = view.cut.chain()
        with grad_mode(reaches_base):
            wholes = [snapshot(base)]
            for cut in cuts[:-1]:
                wholes.append(cut.take(wholes[-1]))
            updated = source
            for cut, whole in zip(reversed(cuts), reversed(wholes)):
                updated = _put_back(cut, whole, updated)
        target._storage.replace(updated._value)
        if reaches_base:
            base._take_history(updated)
    if with_history and not reaches_base:
        view.shares_history = False


def _store(target: Tensor, source: Tensor, with_history: bool) -> None:
    view, value = target._view, source._value
    if active:
        current.top.read(target)
    if view is not None:
        if not (borrowed and borrowing.write_part(target, ..., source)):
            _store_through(target, view, source, with_history)
    elif type(value) is Patched and (patch := _patch_for(target, source)):
        write_patch(target._storage, patch)
    else:
        target._storage.replace(value)
    if with_history:
        target._take_history(source)


def assign(target: Tensor, source: Tensor) -> None:
    """Give `target` the value of `source`, of the same shape and dtype, unseen by autograd."""
    if active and current.top.stager is not None:
        current.top.stager.call(assign, (target, source), {})
    elif active:
        with grad_mode(False):  # or JAX would take the derivative along with the value
            _store(target, source, False)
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
    if not target._stop or target._view is not None:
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
