"""Tensor: a mutable handle on immutable values. Its operators and methods are bound in `_methods.py`."""

from __future__ import annotations

import itertools
import math
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import dtypes, place
from .base import names
from .base.recorder import active, current
from .ir import striding
from .ir.value import ArrayType, Value, meeting_place
from .place import Place
from .runtime.grad_mode import grad_mode
from .runtime.tape import Tape, state

# Orders ops and writes in time.
clock = itertools.count(1)
# By id, the storages over memory that others can write; see `borrowing.py`. One test while there is none.
borrowed: dict[int, weakref.ref[Any]] = {}
Hook: TypeAlias = Callable[["Tensor"], "Tensor | None"]


class Size(list):
    """A shape: a list that also equals, and joins with, a tuple."""

    def numel(self) -> int:
        return math.prod(self)

    def __getitem__(self, index: Any) -> Any:
        found = list.__getitem__(self, index)
        return Size(found) if type(index) is slice else found

    def __eq__(self, other: object) -> bool:
        return list.__eq__(self, list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return list.__ne__(self, list(other) if isinstance(other, tuple) else other)

    def __add__(self, other: Any) -> Any:
        return Size([*self, *other]) if isinstance(other, list | tuple) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        if isinstance(other, list):
            return Size([*other, *self])
        return other + tuple(self) if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"paddle.Size({list(self)})"

    __hash__ = None  # type: ignore[assignment]


class ElementCount(int):
    """`Tensor.size`: the number of elements, and when called, the shape or one axis of it."""

    _shape: Size

    def __call__(self, dim: int | None = None) -> Any:
        return self._shape if dim is None else self._shape[dim]

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class Storage:
    """What tensors that share writes have in common."""

    value: Value
    # The time of the last change, and of the last one that counts as an in-place op.
    changed_at = 0
    bumped_at = 0
    version = 0
    # Set only under a capture.
    born_at = 0
    # Whether it is a gradient that Paddle would keep as rows; see `autograd/sparse.py`.
    is_sparse = False
    # Once it has been patched: the views that hold a part of its present value.
    views: weakref.WeakSet[View] | None = None

    def replace(self, value: Value) -> None:
        if place.several:  # a write leaves a tensor where it is
            value = state.tape.moved(value, self.value.place)
        if value.data is None and isinstance(value.producer, Tape):
            value.producer.recording.note_write(self, self.value, value)
        self.value, self.changed_at = value, next(clock)

    def unwatch(self) -> None:
        """Its elements may change without `replace` from now on; see `interop/_frozen.py`."""

    def successor(self, fresh: Storage) -> Storage:
        """What a copy of the tensor, or the tensor itself in another dtype, should use for `fresh`."""
        return fresh


class GradNode:
    """A step of the backward pass. `parents` says where the gradient of each input goes."""

    parents: Sequence[Edge | None] = ()
    outputs: Sequence[ArrayType] = ()
    time = 0
    hooks: dict[int, dict[object, Hook]] | None = None
    # Outputs whose gradient is kept in `.grad`.
    keepers: dict[int, weakref.ref[Tensor]] | None = None
    # Called once those have their gradients.
    afterwards: tuple[Callable[[], Any], ...] = ()
    # Under a JAX transformation: those of its outputs that are traced.
    traced: Sequence[Value | None] | None = None
    # Offered each term of a leaf's gradient as soon as it is made. If it answers True, `.grad` does not get that.
    sink: Callable[[Tensor], bool] | None = None

    def name(self) -> str:
        return type(self).__name__

    @property
    def next_functions(self) -> list[GradNode]:
        return [edge[0] for edge in self.parents if edge is not None]

    def pull(self, gradients: dict[int, Tensor], wanted: tuple[int, ...]) -> Sequence[Tensor | None]:
        """The gradients of the `wanted` inputs, from those of the outputs that have one."""
        raise NotImplementedError

    def release(self) -> None:
        """Drop what was saved for `pull`."""


class Leaf(GradNode):
    """Where the gradient of a tensor without history ends up."""

    def __init__(self, tensor: Tensor) -> None:
        self.keepers = {0: weakref.ref(tensor)}


class FromJax(GradNode):
    """The history of a tensor that was made of a tracer. Unlike a leaf, that may be written in place."""

    def __init__(self, tensor: Tensor) -> None:
        self.keepers, self.traced = {0: weakref.ref(tensor)}, [tensor._storage.value]


Edge: TypeAlias = tuple[GradNode, int]


class Cut(NamedTuple):
    """How a view was taken from a tensor, and how that tensor was taken from its own base."""

    take: Callable[[Tensor], Tensor]
    # From the tensor and the view's new value to the tensor's new value; None for the general way.
    put_back: Callable[[Tensor, Tensor], Tensor] | None
    # From the strides of its source to its own, or to None if they cannot be told.
    strides: Callable[[list[int]], list[int] | None]
    # Whether the view is contiguous whenever its source is, which saves working the strides out.
    keeps_order: bool = False
    # From the strides of its source to how far into that it starts; None if that cannot be told.
    start: Callable[[list[int]], int] | None = None
    previous: Cut | None = None
    depth: int = 1

    def chain(self) -> list[Cut]:
        """The cuts from the base to the view."""
        cuts: list[Cut] = [self]
        while (previous := cuts[-1].previous) is not None:
            cuts.append(previous)
        return cuts[::-1]


class View:
    """A view's link to its base, with its value as of `seen_at`. It is cut again once the base changes."""

    __slots__ = ("__weakref__", "base", "cut", "seen_at", "shares_history", "value")

    def __init__(self, base: Tensor, cut: Cut, value: Value, seen_at: int, shares_history: bool) -> None:
        self.base, self.cut, self.value = base, cut, value
        self.seen_at, self.shares_history = seen_at, shares_history


class Tensor:
    """An n-dimensional array that can record how it was computed.

    Make one with `to_tensor`. Most functions of `paddle` are also methods, and those that end in `_` write in
    place. `size` is the number of elements. `backward()` adds to the `grad` of each leaf whose `stop_gradient` is
    False. Work may be deferred until a value is read, as by `numpy()`, `item()` or `print`.

    Example:
        >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
        >>> (x * x).sum().backward()
        >>> x.grad.tolist()
        [2.0, 4.0]
    """

    _storage: Storage
    _view: View | None = None
    _edge: Edge | None = None
    _stop = True
    _grad: Tensor | None = None
    # Paddle reports `stop_gradient=False` for a `.grad`. Ops on one are not worth recording, though.
    _is_gradient = False
    _name: str | None = None
    persistable = False
    # Makes `ndarray + tensor` call the tensor's operator.
    __array_ufunc__ = None

    def __init_subclass__(cls) -> None:
        if cls._value is Tensor._value and cls.__module__.startswith("paddle_jax."):
            PLAIN_TENSORS.add(cls)

    @property
    def _value(self) -> Value:
        if borrowed and id(self._storage) in borrowed:
            self._storage.look(self)  # type: ignore[attr-defined]
        if active:
            return current.top.read(self)
        view = self._view
        if view is None:
            return self._storage.value
        value = view.value  # first, for a write in another thread may take it away
        return value if view.seen_at == self._storage.changed_at else self._cut_again(view)

    def _unwatched_value(self) -> Value:
        self._refresh()
        return (self._view or self._storage).value

    def _refresh(self) -> None:
        if self._view is not None and self._view.seen_at != self._storage.changed_at:
            self._cut_again(self._view)

    def _base(self, view: View) -> Tensor:
        """The tensor that covers this view's whole storage."""
        if view.base._storage is not self._storage:  # it has moved to other memory since
            view.base = share(self._storage)
        elif view.base._view is not None:  # it was reshaped in place
            view.base = view.base._view.base
        return view.base

    def _cut_again(self, view: View) -> Value:
        seen_at, fresh = self._storage.changed_at, self._base(view)
        with grad_mode(view.shares_history):
            for cut in view.cut.chain():
                fresh = cut.take(fresh)
        if view.shares_history:
            self._take_history(fresh)
        value = fresh._value
        view.value, view.seen_at = value, seen_at
        if self._storage.views is not None:
            self._storage.views.add(view)
        return value

    def _take_history(self, source: Tensor) -> None:
        if source._stop:
            self._edge, self._stop = None, True
        else:
            self._edge, self._stop = source._gradient_edge(), False

    def _gradient_edge(self) -> Edge:
        if self._edge is None:
            self._edge = (Leaf(self), 0)
        return self._edge

    @property
    def shape(self) -> Size:
        return Size((self._view or self._storage).value.shape)

    @property
    def ndim(self) -> int:
        return len((self._view or self._storage).value.shape)

    @property
    def dtype(self) -> dtypes.dtype:
        return dtypes.PUBLIC[(self._view or self._storage).value.dtype]

    @property
    def size(self) -> ElementCount:
        if type(product := math.prod(self.shape)) is not int:  # a Dim, while a Program learns an op's types
            return product  # type: ignore[return-value]
        count = ElementCount(product)
        count._shape = self.shape
        return count

    @property
    def place(self) -> Place:
        return self._storage.value.place

    @property
    def name(self) -> str:
        if self._name is None:
            self._name = names.generate("generated_tensor")
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = name

    @property
    def stop_gradient(self) -> bool:
        self._refresh()
        return self._stop and not self._is_gradient

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        if self._view is not None and bool(stop) != self.stop_gradient:
            self._view.shares_history = False
        self._stop = bool(stop)
        if self._is_gradient:
            self._is_gradient = False

    @property
    def is_leaf(self) -> bool:
        self._refresh()
        return self._edge is None or type(self._edge[0]) is Leaf

    @property
    def inplace_version(self) -> int:
        return self._storage.version

    def is_contiguous(self) -> bool:
        """Whether the strides in Paddle's memory would be row-major; as there, also those of axes of size 1."""
        view = self._view
        cut = None if view is None else view.cut
        while cut is not None and cut.keeps_order:
            cut = cut.previous
        return cut is None or self._strides() == striding.row_major(view.value.shape)  # type: ignore[union-attr]

    def _strides(self) -> list[int] | None:
        """None once a view that is not contiguous has been given another dtype."""
        strides: list[int] | None = striding.row_major(self._storage.value.shape)
        for cut in self._view.cut.chain() if self._view is not None else ():
            strides = None if strides is None else cut.strides(strides)
        return strides

    def __hash__(self) -> int:
        return id(self)

    if TYPE_CHECKING:

        def __init__(self, *args: Any, **kwargs: Any) -> None: ...
        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...
        def __getitem__(self, index: Any) -> Tensor: ...
        def __setitem__(self, index: Any, value: Any) -> None: ...
        def __iter__(self) -> Iterator[Tensor]: ...
        def __len__(self) -> int: ...
        def __int__(self) -> int: ...
        def __float__(self) -> float: ...
        def __index__(self) -> int: ...
        def __neg__(self) -> Tensor: ...
        def __eq__(self, other: Any) -> Any: ...
        def __ne__(self, other: Any) -> Any: ...
        def __add__(self, other: Any) -> Tensor: ...

        __abs__ = __invert__ = __neg__
        __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __add__
        __floordiv__ = __mod__ = __pow__ = __rpow__ = __matmul__ = __and__ = __or__ = __xor__ = __add__
        __lt__ = __le__ = __gt__ = __ge__ = __add__


# The classes whose value may be taken straight from their storage.
PLAIN_TENSORS: set[type] = {Tensor}
_new = object.__new__


def wrap(value: Value) -> Tensor:
    """A new tensor with its own storage and no history."""
    storage = _new(Storage)
    storage.value = value
    tensor = _new(Tensor)
    tensor._storage = storage
    if active:
        current.top.adopt(tensor)
    return tensor


def share(storage: Storage) -> Tensor:
    """A tensor over the whole of `storage`, with no history."""
    tensor = _new(Tensor)
    tensor._storage = storage
    return tensor


def snapshot(tensor: Tensor) -> Tensor:
    """A tensor with the same value and history that later writes do not reach."""
    twin = wrap(tensor._value)
    twin._take_history(tensor)
    return twin


def elsewhere(*arguments: Any) -> AbstractContextManager[None] | None:
    """If a call's tensors meet on another device than the current one, a context that makes new ones there."""
    if place.visit.insists:
        return None
    where = meeting_place(each._storage.value for each in tensors_in(arguments))
    return None if where == place.current_place() else place.visiting(where, insists=False)


def tensors_in(nested: Any) -> Iterable[Tensor]:
    """The tensors in a value or in lists and tuples of them."""
    if isinstance(nested, Tensor):
        yield nested
    elif isinstance(nested, list | tuple):
        for item in nested:
            yield from tensors_in(item)
