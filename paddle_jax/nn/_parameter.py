"""Parameters, and the attributes that say how one is made and trained."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import _jax_hooks
from .._core import dtypes
from .._core.access import storage_of, take_history, value_of
from .._core.base import names, tracebacks
from .._core.dispatch import mutation, staging
from .._core.dispatch.convert import as_tensor, int_tuple
from .._core.dtypes import DTypeLike
from .._core.ir.value import Unallocated, Value, zeros
from .._core.place import as_place
from .._core.tensor import Tensor, wrap
from .initializer import Constant, Initializer, XavierUniform
from .initializer._base import global_initializer
from .initializer.lazy_init import lazy_init_helper


class EagerParamBase(Tensor):
    """A tensor that a Layer registers and an optimizer updates.

    `Parameter(data, requires_grad=True)` takes a tensor's value; `Parameter(shape, dtype)` starts as zeros.
    """

    persistable = True
    _is_param = True
    _init_func: Any = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if "shape" in kwargs or (args and isinstance(args[0], list)):
            given = dict(zip(("shape", "dtype"), args)) | kwargs
            if given.get("dtype") is None or min(given["shape"], default=0) < 0:
                raise ValueError(f"A Parameter needs a dtype and sizes of 0 or more, got shape {given['shape']}.")
            value: Value = zeros(tuple(given["shape"]), dtypes.as_numpy(given["dtype"]))
        else:
            given = dict(zip(("data", "requires_grad"), args)) | kwargs
            value = value_of(as_tensor([] if given.get("data") is None else given["data"]))
        self._storage = storage_of(wrap(value))
        self._name = given.get("name") or names.generate("_eager_param_base")
        self._stop = not given.get("trainable", given.get("requires_grad", True))
        self.optimize_attr: dict[str, Any] = given.get("optimize_attr", {"learning_rate": 1.0})
        self.regularizer: Any = given.get("regularizer")
        self.do_model_average: bool | None = given.get("do_model_average")
        self.need_clip: bool = given.get("need_clip", True)
        self.is_distributed: bool = given.get("is_distributed", False)

    @classmethod
    def from_tensor(cls, tensor: Tensor, **kwargs: Any) -> EagerParamBase:
        return cls(tensor, **kwargs)

    def set_init_func(self, obj: Any) -> None:
        self._init_func = obj

    def initialize(self) -> None:
        """Run the initializer that `LazyGuard` put off."""
        if self._init_func is None:
            raise AssertionError(f"{self.name} was not made under LazyGuard, or has been initialized already.")
        self._init_func(self, None)
        self._init_func = None

    @property
    def trainable(self) -> bool:
        return not self.stop_gradient

    @trainable.setter
    def trainable(self, trainable: bool) -> None:
        if not isinstance(trainable, bool):
            raise ValueError(f"trainable must be a bool, got {type(trainable).__name__}")
        self.stop_gradient = not trainable

    def __repr__(self) -> str:
        return f"Parameter containing:\n{super().__repr__()}"


Parameter = EagerParamBase


def _from_jax(tensor: Tensor) -> Parameter:
    parameter = Parameter(tensor)
    if not tensor.stop_gradient:
        take_history(parameter, tensor)
    return parameter


_jax_hooks.register(Parameter, _from_jax)


def _is_regularizer(candidate: Any) -> bool:
    # By name, because `paddle.regularizer` lies above this package.
    return any(kind.__name__ == "WeightDecayRegularizer" for kind in type(candidate).__mro__)


class ParamAttr:
    """A parameter's name, initializer and training options. `learning_rate` scales the optimizer's.

    Args:
        initializer: One of `nn.initializer`; by default the layer chooses.
        regularizer: Replaces the optimizer's `weight_decay` for this parameter.
        trainable: False freezes it.
        do_model_average: Whether model averaging includes it.
        need_clip: Whether the optimizer's `grad_clip` applies to it.

    Example:
        >>> attr = paddle.ParamAttr(initializer=paddle.nn.initializer.Constant(0.5))
        >>> paddle.nn.Linear(1, 2, weight_attr=attr).weight.tolist()
        [[0.5, 0.5]]
    """

    def __init__(
        self,
        name: str | None = None,
        initializer: Initializer | None = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool = True,
        need_clip: bool = True,
    ) -> None:
        if name == "":
            raise ValueError("ParamAttr: the name must not be empty.")
        if initializer is not None and not callable(initializer):
            raise TypeError(f"ParamAttr: initializer must be an Initializer, got {initializer!r}.")
        self.name, self.initializer, self.learning_rate = name, initializer, learning_rate
        self.regularizer, self.trainable = regularizer, trainable
        self.do_model_average, self.need_clip = do_model_average, need_clip

    def _used_form(self, parameter: Tensor) -> Tensor:
        """What the maker of a parameter gets to use."""
        return parameter

    @staticmethod
    def _to_attr(arg: Any) -> Any:
        """The ParamAttr that `arg` stands for, a list of them, or False for no parameter."""
        if arg is None or arg is True:
            return ParamAttr()
        if arg is False or isinstance(arg, ParamAttr):
            return arg
        if isinstance(arg, list | tuple):
            return [ParamAttr._to_attr(each) for each in arg]
        if isinstance(arg, str):
            return ParamAttr(name=arg or None)
        if isinstance(arg, Initializer):
            return ParamAttr(initializer=arg)
        if _is_regularizer(arg):
            return ParamAttr(regularizer=arg)
        raise TypeError(f"Expected a ParamAttr, name, initializer, regularizer or bool, got {type(arg).__name__}.")


AttrLike: TypeAlias = ParamAttr | Initializer | str | bool | None


@tracebacks.hiding
def make_parameter(
    owner: str,
    shape: Sequence[int],
    attr: AttrLike = None,
    dtype: DTypeLike | None = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
    device: Any = None,
) -> Any:
    """An initialized parameter named after `owner`, or None if `attr` is False."""
    options = ParamAttr._to_attr(attr)
    if options is False:
        return None
    if not isinstance(options, ParamAttr):
        raise AssertionError(f"A parameter takes one ParamAttr, got {attr!r}.")
    sizes = list(int_tuple(shape))
    if min(sizes, default=0) < 0:
        raise AssertionError(f"A parameter's sizes must be 0 or more, got {sizes}.")
    kind = dtypes.default_float() if dtype is None else dtypes.as_numpy(dtype)
    initializer = options.initializer or global_initializer(is_bias) or default_initializer
    if initializer is None and kind not in dtypes.FLOATS and kind != np.int8:
        raise TypeError(f"A parameter of dtype {kind.name} has no default initializer; pass one.")
    stager = staging.stager()
    is_static = stager is not None and not stager.exports
    parameter = (stager.parameter if is_static else Parameter)(
        sizes,
        dtypes.PUBLIC[kind],
        name=options.name or names.generate(f"{owner}.{'b' if is_bias else 'w'}"),
        trainable=options.trainable,
        optimize_attr={"learning_rate": options.learning_rate},
        regularizer=copy.copy(options.regularizer),
        do_model_average=options.do_model_average,
        need_clip=options.need_clip,
    )
    initializer = initializer or (Constant(0.0) if is_bias else XavierUniform())
    if lazy_init_helper().state:
        storage_of(parameter).replace(Unallocated(tuple(sizes), kind))
        parameter.set_init_func(initializer)
    else:
        initializer(parameter, None)
    if device is not None:
        mutation.move(parameter, as_place(device))
    return options._used_form(parameter)


def create_parameter(
    shape: Sequence[int],
    dtype: DTypeLike,
    name: str | None = None,
    attr: AttrLike = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
) -> Parameter:
    """A parameter outside any layer: Xavier-uniform by default, or zeros if it is a bias.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: Required, such as "float32".
        attr: A `ParamAttr`. Its initializer wins over `default_initializer`.
        is_bias: Makes zeros the default.
        default_initializer: One of `nn.initializer`.

    Example:
        >>> paddle.create_parameter([2], "float32", is_bias=True).tolist()
        [0.0, 0.0]
    """
    owner = name or names.generate("create_parameter")
    return make_parameter(
        owner, shape, ParamAttr(name) if attr is None else attr, dtype, is_bias, default_initializer
    )
