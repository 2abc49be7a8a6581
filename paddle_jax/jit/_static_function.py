"""`to_static`: a function that is captured once for each signature, and then runs as one op."""

from __future__ import annotations

import copy
import functools
import inspect
import warnings
from collections.abc import Callable, Sequence
from types import MethodType, ModuleType
from typing import Any

import numpy as np

from .. import _higher
from .._core import dtypes
from .._core.base import tracebacks
from .._core.base.recorder import current
from .._core.dispatch.convert import as_tensor, with_tensors
from .._core.ir.value import zeros
from .._core.runtime import jax_trace
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import Interruption
from .._nests import mapped
from ..nn import Layer
from . import _logging, _runtime
from ._repeater import Repeater, location
from ._segments import Splitter

MAX_SIGNATURES = 64
_enabled = True


class EagerFallbackWarning(UserWarning):
    """A `to_static` function cannot be captured whole, so its own Python runs on every call."""


def _blank(value: Any) -> Any:
    is_dense = isinstance(value, Tensor) and not value.is_sparse()
    return wrap(zeros(tuple(value.shape), dtypes.as_numpy(value.dtype))) if is_dense else value


class _Whole(Repeater):
    """The captures that `to_static` was asked for. What cannot be captured whole is split."""

    def __init__(self, function: Callable[..., Any], full_graph: bool) -> None:
        super().__init__(getattr(function, "__qualname__", "a function"), 2 * MAX_SIGNATURES)
        self._function, self._full_graph, self._splitter = function, full_graph, Splitter()
        self.captures = 0
        self.interruptions: set[tuple[str, str]] = set()
        # The arguments of the latest capture, with blank tensors: what `jit.save` uses if it has no InputSpec.
        self.latest_call: Any = None

    def _may_capture(self, args: Any, kwargs: Any) -> bool:
        self.captures, self.latest_call = self.captures + 1, mapped(_blank, (args, kwargs))
        _logging.report("captures", lambda: f"to_static captures the function at {location(self._function)}")
        _logging.report("code", lambda: inspect.getsource(self._function))
        return True

    def _refuse(self, what: str) -> None:
        """What Paddle's `full_graph=True` does not accept either."""
        if self._full_graph and what == "tolist":
            raise AssertionError(
                "Tensor.tolist() cannot be part of a full graph; use full_graph=False, or tensor ops."
            )
        if self._full_graph and what.startswith("mismatch: "):
            raise TypeError(f"A full graph cannot hold {what.removeprefix('mismatch: ')}; use full_graph=False.")

    def _note(self, interruption: Interruption) -> None:
        self._splitter.learn(interruption)
        cause = interruption.why, interruption.where
        if cause not in self.interruptions:
            self.interruptions.add(cause)
            message = f"to_static splits {self._name}, with the same results, because of {': '.join(cause)}"
            if self._full_graph or not interruption.is_ordinary:
                warnings.warn(message, EagerFallbackWarning, stacklevel=7)
            else:
                _logging.report("captures", lambda: message)

    def _uncaptured(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        return self._splitter.call(function, args, kwargs)


class ConcreteProgram:
    """A function as a Program. `parameters` are its live weights, and the variables that stand for them."""

    def __init__(self, function: Callable[..., Any], program: Any) -> None:
        self.function, self.main_program, self.startup_program = function, program, type(program)()
        self.inputs: list[Tensor] = list(program.feeds)
        self.outputs: list[Tensor] = list(program.fetches)
        self.parameters = list(program.state_dict().values()), program.persistables()


class StaticFunction:
    """What `to_static` returns for a function, and puts in place of a Layer's `forward`."""

    def __init__(self, function: Callable[..., Any], input_spec: Any = None, full_graph: bool = False) -> None:
        functools.update_wrapper(self, function, updated=())
        self.dygraph_function, self._input_spec, self._full_graph = function, input_spec, full_graph
        self._concrete: tuple[int, ConcreteProgram] | None = None

    @functools.cached_property
    def _whole(self) -> _Whole:
        return _Whole(self.dygraph_function, self._full_graph)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None or isinstance(self.dygraph_function, MethodType):
            return self
        # Kept on the instance, so that its captures live as long as it does.
        key, method = f"_static {self.dygraph_function.__qualname__}", MethodType(self.dygraph_function, instance)
        if key not in vars(instance) or vars(instance)[key].dygraph_function != method:
            vars(instance)[key] = StaticFunction(method, self._input_spec, self._full_graph)
        return vars(instance)[key]

    def __deepcopy__(self, memo: dict[int, Any]) -> StaticFunction:
        return StaticFunction(copy.deepcopy(self.dygraph_function, memo), self._input_spec, self._full_graph)

    @property
    def class_instance(self) -> Any:
        return getattr(self.dygraph_function, "__self__", None)

    @property
    def code(self) -> str:
        return inspect.getsource(self.dygraph_function)

    def concrete_program_specify_input_spec(self, input_spec: Any = None) -> ConcreteProgram:
        """The Program that `jit.save` would write for `input_spec`, or else for its own or its latest inputs."""
        return ConcreteProgram(self.dygraph_function, _higher.export(self, input_spec))

    @property
    def concrete_program(self) -> ConcreteProgram:
        # Kept, so that `outputs` are variables of `main_program`.
        if self._concrete is None or self._concrete[0] != self._whole.captures:
            self._concrete = self._whole.captures, self.concrete_program_specify_input_spec()
        return self._concrete[1]

    @property
    def _latest_call(self) -> Any:
        return self._whole.latest_call

    @property
    def main_program(self) -> Any:
        return self.concrete_program.main_program

    @property
    def inputs(self) -> list[Tensor]:
        return self.concrete_program.inputs

    @property
    def outputs(self) -> list[Tensor]:
        return self.concrete_program.outputs

    def get_traced_count(self) -> int:
        """How many times the Python body has been captured."""
        return self._whole.captures

    def rollback(self) -> Callable[..., Any]:
        """The original function; a Layer gets it back as its method too, and so do its sublayers."""
        instance = self.class_instance
        if instance is not None:
            vars(instance)[self.dygraph_function.__name__] = self.dygraph_function
        for layer in instance.sublayers() if isinstance(instance, Layer) else ():
            if isinstance(layer.forward, StaticFunction):
                vars(layer)["forward"] = layer.forward.dygraph_function
        return self.dygraph_function

    @tracebacks.hiding
    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        function = self.dygraph_function
        jax_trace.notice()
        args, kwargs = with_tensors(args, kwargs)
        if current.top.capture is not None or current.top.stager is not None:
            return _runtime.convert(function)(*args, **kwargs)
        if not _enabled:
            return function(*args, **kwargs)
        args, kwargs = mapped(
            lambda each: as_tensor(each) if isinstance(each, np.ndarray) else each, (args, kwargs)
        )
        if not self._whole.captures:  # in some modes there never is one
            self._whole.latest_call = mapped(_blank, (args, kwargs))
        return self._whole.call(function, args, kwargs)


def to_static(
    function: Any = None, input_spec: Any = None, build_strategy: Any = None, backend: Any = "CINN", **kwargs: Any
) -> Any:
    """Capture a function, method or Layer once for each signature, and run it as one op after that.

    `input_spec` describes the inputs for export. XLA compiles whatever `build_strategy` and `backend` say.

    A Layer is changed in place and returned.

    Args:
        function: Leave it out to get a decorator.
        kwargs: `full_graph=True` warns where the function cannot be captured whole, and raises where Paddle's
            would. `property` is accepted.

    Example:
        >>> double = paddle.jit.to_static(lambda x: x * 2)
        >>> double(paddle.to_tensor([1, 2])).tolist()
        [2, 4]
    """
    if function is None:
        return functools.partial(to_static, input_spec=input_spec, **kwargs)
    if unknown := kwargs.keys() - {"full_graph", "property"}:
        raise TypeError(f"to_static got unexpected keyword arguments {sorted(unknown)}")
    if input_spec is not None and not isinstance(input_spec, list | tuple):
        raise TypeError(f"input_spec must be a list or tuple, got {type(input_spec).__name__}")
    target = function.forward if isinstance(function, Layer) else function
    if not callable(target):
        raise TypeError(f"to_static takes a function, a method or a Layer, got {type(function).__name__}")
    if isinstance(target, StaticFunction):
        target = target.dygraph_function
    static = StaticFunction(target, input_spec, bool(kwargs.get("full_graph")))
    if not isinstance(function, Layer):
        return static
    vars(function)["forward"] = static
    return function


def not_to_static(func: Any = None) -> Any:
    """Leave a function's source as it is. Its ops are still captured, but a branch on a tensor is read.

    Args:
        func: The function to mark, which is returned. It decorates with or without parentheses.

    Example:
        >>> @paddle.jit.not_to_static
        ... def double(x):
        ...     return x * 2
        >>> double(paddle.to_tensor(2)).item()
        4
    """
    if func is None:
        return not_to_static
    getattr(func, "__func__", func)._not_to_static = True
    return func


def ignore_module(modules: Sequence[ModuleType]) -> None:
    """`not_to_static` for every function of these modules."""
    _runtime.ignored_modules.update(module.__name__ for module in modules)


def enable_to_static(enable_to_static_bool: bool) -> None:
    """With False, every `to_static` function just calls the original."""
    global _enabled
    if not isinstance(enable_to_static_bool, bool):
        raise TypeError(f"enable_to_static takes a bool, got {type(enable_to_static_bool).__name__}")
    _enabled = enable_to_static_bool
