"""Variable: a tensor of a Program. It has a shape and a dtype, and a value only while the Program runs."""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.dtypes import DTypeLike
from .._core.ir import dim
from .._core.ir.value import Failure, Shape, Value
from .._core.tensor import Size, Storage, Tensor
from ..nn._parameter import Parameter
from ._scope import Scope, global_scope
from ._sizes import FreeSize, MinusOne, NoValueError

# The unknown sizes of each Program.
_scopes: weakref.WeakKeyDictionary[Any, dim.Scope] = weakref.WeakKeyDictionary()


class Variable(Tensor):
    """A result, input or persistable of a Program. Sizes that depend on the feeds are -1."""

    _name: str
    is_data = False
    is_parameter = False
    lod_level = 0
    op: Any = None
    # Whether it holds a Python number when the Program runs.
    _is_number = False
    # The variable whose memory it shares.
    _root: Variable | None = None
    # Whether `stop_gradient` was set by hand, so that a run must set it too.
    _is_marked = False
    # What has been proved of its sizes; None for one of which nothing is known.
    _proved: Sequence[dim.Size | None] = ()
    # Its elements, if they are few and certain. In an object array they may be Dims.
    _known: np.ndarray | None = None
    # Of a comparison of sizes: whether it asks for equality, and its answer for large sizes.
    _likely: tuple[bool, bool] | None = None
    # The Program that gives a persistable its first value.
    _startup: Any = None
    _is_written = False
    # Whether it stands for all the tensors that a loop appended to a list.
    _is_items = False

    def __init__(self, block: Any, name: str, shape: Sequence[int | None], dtype: DTypeLike, **flags: Any) -> None:
        self.block, self._name = block, name
        self._retype([None if size is None else int(size) for size in shape], dtypes.as_numpy(dtype))
        self._stop = flags.pop("stop_gradient", True)
        vars(self).update(flags)

    def _retype(self, sizes: Sequence[dim.Size | None], dtype: np.dtype) -> None:
        self._proved = [None if type(size) is int and size < 0 else size for size in sizes]
        value, shape = Value.__new__(Value), tuple(size if type(size) is int else -1 for size in self._proved)
        value.data, value.shape, value.dtype = None, shape, dtype
        value.producer = Failure(
            NoValueError(
                f"The Variable `{self._name}` has no value while its Program is being built. Fetch it with "
                "Executor.run, or branch on it with static.nn.cond; paddle.disable_static() ends static mode."
            )
        )
        self._storage = Storage()
        self._storage.value = value

    @property
    def _sizes(self) -> Shape:
        return self._storage.value.shape

    @property
    def _dims(self) -> tuple[dim.Size, ...]:
        """`_sizes`, with a Dim for each -1."""
        scope = _scopes.get(self.block.program) or _scopes.setdefault(self.block.program, dim.Scope())
        self._proved = sizes = tuple(scope.symbol() if size is None else size for size in self._proved)
        return sizes

    @property
    def _kind(self) -> np.dtype:
        return self._storage.value.dtype

    @property
    def _memory(self) -> str:
        return (self if self._root is None else self._root)._name

    @property
    def shape(self) -> Size:
        unknown = FreeSize if current.top.exports else MinusOne
        return Size([unknown(self, axis) if size < 0 else size for axis, size in enumerate(self._sizes)])

    @property
    def size(self) -> Any:
        if -1 not in self._sizes:
            return super().size
        return math.prod(self.shape) if self._stager().exports else self.numel()

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self.block.program._rename(self, name)

    @property
    def stop_gradient(self) -> bool:
        return self._stop

    @stop_gradient.setter
    def stop_gradient(self, stop: bool) -> None:
        self._stop, self._is_marked = bool(stop), True
        self.block.program._changed()

    @property
    def data(self) -> Tensor:
        return self.detach()  # type: ignore[no-any-return]

    def _stager(self) -> Any:
        return staging.stager() or self._value.get()

    def _strides(self) -> list[int] | None:
        if -1 in self._sizes:
            raise NoValueError(f"The strides of `{self._name}` are unknown until it runs.")
        return super()._strides()

    def __len__(self) -> int:
        if self._sizes and self._sizes[0] < 0:
            raise NoValueError(f"The length of `{self._name}` is unknown until it runs; use paddle.shape(x)[0].")
        return super().__len__()

    def __iter__(self) -> Iterator[Tensor]:
        return (self[row] for row in range(len(self)))

    def __bool__(self) -> bool:
        return self._stager().truth(self)  # type: ignore[no-any-return]

    def item(self, *args: int) -> Any:
        """The only element, or the one at a position, as a 0-D Variable."""
        self._stager()
        return self.reshape([]) if not args else self.flatten()[args[0]] if len(args) == 1 else self[args]

    def backward(self, grad_tensor: Any = None, retain_graph: bool = False) -> None:
        raise NoValueError("A Variable has no backward(); use optimizer.minimize or static.append_backward.")

    def register_hook(self, hook: Any) -> Any:
        raise NotImplementedError("A Program has no gradient hooks; change the result of static.gradients.")

    def get_value(self, scope: Scope | None = None) -> Tensor:
        """The value of a persistable in a scope."""
        found = self.block.program._lookup(self._name, scope or global_scope())
        if found is None:
            raise ValueError(f"`{self._name}` has no value in the scope. Run the startup program first.")
        return found  # type: ignore[no-any-return]

    def _is_unborn(self) -> bool:
        return self._startup is not None and not self._startup._has_run and staging.stager() is not None

    def numpy(self, *args: Any, **kwargs: Any) -> np.ndarray:
        """The value of a persistable; before the startup program has run, one that it could give."""
        if self._is_unborn() and not self._is_written:
            return self._stager().evaluate(self, self._startup).numpy()  # type: ignore[no-any-return]
        has_value = self.persistable and not self._is_unborn()
        return self.get_value().numpy() if has_value else self._value.numpy()  # type: ignore[no-any-return]

    def set_value(self, value: Any, scope: Scope | None = None) -> None:
        """Set a persistable in a scope; before the startup program has run, set what that will give it."""
        if not self.persistable:
            return super().set_value(value)  # type: ignore[misc,no-any-return]
        if isinstance(value, Variable):
            value = self._stager().evaluate(value, value.block.program)
        if scope is None and self._is_unborn():
            return self._stager().start_from(self, value)  # type: ignore[no-any-return]
        return self.block.program._assign({self._name: value}, scope or global_scope())  # type: ignore[no-any-return]

    def get_defining_op(self) -> Any:
        return self.op

    def is_same(self, other: Any) -> bool:
        return self is other

    def is_dense_tensor_type(self) -> bool:
        return not self._is_number

    def is_dense_tensor_array_type(self) -> bool:
        return self._is_items

    def initialized(self) -> bool:
        return True

    @property
    def grad_name(self) -> str:
        return f"{self._name}@GRAD"

    def _type(self) -> str:
        return "int" if self._is_number else f"{self._kind.name}{list(self._sizes)}"

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        return repr(self)

    def __repr__(self) -> str:
        role = (
            "param"
            if self.is_parameter
            else "persistable"
            if self.persistable
            else "data"
            if self.is_data
            else "var"
        )
        return f"{role} {self._name}: {self._type()}" + ("" if self._stop else ", needs gradient")

    def __format__(self, spec: str) -> str:
        return repr(self)

    def _twin(self, block: Any) -> Variable:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), block=block, op=None, _known=None)
        twin._proved = [None if size < 0 else size for size in self._sizes]
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Variable:
        """A copy of a Layer gets parameters of its own, which start from the same initializers."""
        return self._stager().copy_of(self) if self._startup is not None else self  # type: ignore[no-any-return]


class StaticParameter(Variable, Parameter):
    """A persistable that Layers register and optimizers update."""

    is_parameter = True
    regularizer = None
    need_clip = True
    do_model_average = None
    is_distributed = False

    def __init__(self, block: Any, name: str, shape: Sequence[int | None], dtype: DTypeLike, **flags: Any) -> None:
        flags = {
            "optimize_attr": {"learning_rate": 1.0},
            "stop_gradient": not flags.pop("trainable", True),
        } | flags
        Variable.__init__(self, block, name, shape, dtype, **flags)


class _AlsoEager(type):
    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, Tensor if staging.stager() is None else Variable)


class PublicVariable(Variable, metaclass=_AlsoEager):
    """`paddle.static.Variable`. As in Paddle, `isinstance` also counts any Tensor as one in eager mode.

    It stands for a value in a Program, with a shape and a dtype but no data. `static.data` and ops make them.

    Args:
        block: The block that holds it.
        shape, dtype: Those of its value, with -1 for a size known only at run time.
        flags: Attributes such as `stop_gradient` and `persistable`.

    Example:
        >>> isinstance(paddle.ones([1]), paddle.static.Variable)
        True
    """
