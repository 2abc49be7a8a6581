"""`to_static`: a function that is captured once for each signature, and then runs as one op."""

from __future__ import annotations

import collections
import copy
import functools
import inspect
import warnings
from collections.abc import Callable, Hashable, Sequence
from types import MethodType, ModuleType
from typing import Any

import numpy as np

import pallas_kernels

from .._core import dtypes, place
from .._core.base import flags, settings
from .._core.base.recorder import current
from .._core.dispatch import nan_check, staging
from .._core.dispatch.checks import raise_if_due
from .._core.dispatch.convert import as_tensor
from .._core.ir.value import zeros
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from .._core.tracing.capture import Capture, Interruption
from .._core.tracing.region import Untraceable
from .._nests import children, mapped
from ..nn import Layer
from . import _logging, _runtime
from ._reach import Reach
from ._trace import Trace, leaves_tensors
from ._watching import SIGNALLED, watcher

MAX_SIGNATURES = 64
# A signature that needs more captures than this depends on Python state that keeps changing.
MAX_CAPTURES_IN_A_ROW = 8
_TRACES_PER_SIGNATURE = 8
_CHANGING = "Python state that changes on every call, or a tensor that the function stores outside itself"
_enabled = True


class EagerFallbackWarning(UserWarning):
    """Part of a `to_static` function cannot be captured, so it runs eagerly."""


class _ByIdentity:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.thing is self.thing


def _signature(value: Any, tensors: list[Tensor], objects: list[Any]) -> Any:
    if isinstance(value, Tensor) and not value.is_sparse():  # a sparse one is an object that holds tensors
        position = next((i for i, each in enumerate(tensors) if each is value), len(tensors))
        tensors[position : position + 1] = [value]
        kind = value._value
        added = [each for each in vars(value).items() if each[0][0] != "_" and not hasattr(Tensor, each[0])]
        extra = _signature(added, tensors, objects) if added and type(value) is Tensor else None
        return position, kind.shape, kind.dtype, value._stop, value.is_leaf, value.is_contiguous(), extra
    items = children(value)
    if items is not None:
        keys = tuple(value) if isinstance(value, dict) else None
        if type(value) not in (list, tuple, dict):  # a subclass has state and code of its own
            objects.append(type(value))
            items += getattr(value, "__dict__", {}).items()
        return type(value), keys, tuple(_signature(item, tensors, objects) for item in items)
    if value is None or isinstance(value, bool | int | float | complex | str | bytes | np.generic | range):
        return type(value), value or repr(value)  # -0.0 equals 0.0
    objects.append(value)
    return _ByIdentity(value)


def _context() -> Hashable:
    """The settings of this package that ops read."""
    precision = (dtypes.default_float(), current.top.policy, settings.cpu_amp)
    return state.grad_enabled, place.current_place(), pallas_kernels.cache_token(), flags.token(), precision


def _layout(value: Any) -> Any:
    items = children(value)
    return id(value) if items is None else [*map(_layout, items), *(value if isinstance(value, dict) else ())]


def _blank(value: Any) -> Any:
    is_dense = isinstance(value, Tensor) and not value.is_sparse()
    return wrap(zeros(value._value.shape, value._value.dtype)) if is_dense else value


class _Traces:
    """What is known about one signature."""

    def __init__(self) -> None:
        self.traces: list[Trace] = []
        self.captures_in_a_row = 0
        self.was_unsettled = False
        self.is_eager = False


def _refuse(what: str) -> None:
    """What Paddle's `full_graph=True` does not accept either."""
    if what == "tolist":
        raise AssertionError(
            "Tensor.tolist() cannot be part of a full graph; use full_graph=False, or tensor ops."
        )
    if what.startswith("mismatch: "):
        raise TypeError(f"A full graph cannot hold {what.removeprefix('mismatch: ')}; use full_graph=False.")


def _enter_layer(layer: Layer) -> Any:
    if watcher.reach is not None:
        watcher.reach.add(layer)  # this package may have kept it where the walk does not look
    return _runtime.convert(layer.forward)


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
        self._known: collections.OrderedDict[Hashable, _Traces] = collections.OrderedDict()
        self._reported: set[Interruption] = set()
        self._captures = 0
        # The arguments of the latest capture, with blank tensors: what `jit.save` uses if it has no InputSpec.
        self._latest_call: Any = None
        self._concrete: ConcreteProgram | None = None

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None or isinstance(self.dygraph_function, MethodType):
            return self
        # Kept on the instance, so that its captures live as long as it does.
        bound = vars(instance).setdefault("_static_functions", {})
        key = self.dygraph_function.__qualname__
        if key not in bound or bound[key].dygraph_function != MethodType(self.dygraph_function, instance):
            bound[key] = StaticFunction(
                MethodType(self.dygraph_function, instance), self._input_spec, self._full_graph
            )
        return bound[key]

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
        from ..static._export import export

        return ConcreteProgram(self.dygraph_function, export(self, input_spec))

    @property
    def concrete_program(self) -> ConcreteProgram:
        # Kept, so that `outputs` are variables of `main_program`.
        if self._concrete is None:
            self._concrete = self.concrete_program_specify_input_spec()
        return self._concrete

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
        return self._captures

    def rollback(self) -> Callable[..., Any]:
        """The original function; a Layer gets it back as its method too, and so do its sublayers."""
        instance = self.class_instance
        if instance is not None:
            vars(instance)[self.dygraph_function.__name__] = self.dygraph_function
        for layer in instance.sublayers() if isinstance(instance, Layer) else ():
            if isinstance(layer.forward, StaticFunction):
                vars(layer)["forward"] = layer.forward.dygraph_function
        return self.dygraph_function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        function = self.dygraph_function
        if current.top.capture is not None or staging.stager() is not None:
            return _runtime.convert(function)(*args, **kwargs)
        if not _enabled or settings.mode == "immediate" or settings.forked:
            return function(*args, **kwargs)
        args, kwargs = mapped(
            lambda each: as_tensor(each) if isinstance(each, np.ndarray) else each, (args, kwargs)
        )
        if nan_check.is_on():  # a repeated capture is one op, which would hide the one at fault
            self._latest_call = mapped(_blank, (args, kwargs))
            return function(*args, **kwargs)
        tensors: list[Tensor] = []
        objects: list[Any] = []
        known = self._traces_for((_signature((args, kwargs), tensors, objects), _context()))
        if known.is_eager:
            return function(*args, **kwargs)
        for trace in known.traces:
            if trace.applies_to(tensors):
                known.captures_in_a_row = 0
                return function(*args, **kwargs) if trace.writes_shared_memory(tensors) else trace.repeat(tensors)
        if known.captures_in_a_row == MAX_CAPTURES_IN_A_ROW:
            self._fall_back(known, Interruption(_CHANGING, self._location()))
            return function(*args, **kwargs)
        result = self._capture(known, args, kwargs, tensors, objects)
        raise_if_due([each.diagnose for each in state.tape.recording.guards])
        return result

    def _traces_for(self, key: Hashable) -> _Traces:
        known = self._known.get(key)
        if known is None:
            known = self._known[key] = _Traces()
            if len(self._known) > MAX_SIGNATURES:
                self._known.popitem(last=False)
        else:
            self._known.move_to_end(key)
        return known

    def _capture(self, known: _Traces, args: Any, kwargs: Any, tensors: list[Tensor], objects: list[Any]) -> Any:
        known.captures_in_a_row += 1
        self._captures += 1
        _logging.report_capture(self)
        self._latest_call, self._concrete = mapped(_blank, (args, kwargs)), None
        if state.tape.recording.step_ended or state.tape.recording.backward_ended:
            state.tape.flush()
        reach, capture = Reach(), Capture()
        before = _layout((*args, *kwargs.values())), _context()
        capture.enter_layer = _enter_layer
        if self._full_graph:
            capture.refuses = _refuse
        trace = None
        with watcher.watching(capture, reach), capture:
            reach.add(Tensor)
            reach.add(self.dygraph_function, objects)
            result = _runtime.convert(self.dygraph_function)(*args, **kwargs)
            try:
                if capture.interruption is None:
                    if before[0] != _layout((*args, *kwargs.values())):
                        raise Untraceable("a change to a list or dict among its arguments")
                    if reach.finish(capture.inputs.keys()) and before[1] == _context():
                        trace = Trace(getattr(self, "__name__", "function"), capture, tensors, result, reach)
            except Untraceable as error:
                capture.stop(Interruption(str(error), self._location()))
            interruption = capture.interruption
        capture.entries, capture.keys = [], []
        if interruption is None and trace is not None and not leaves_tensors(capture, result):
            known.traces, known.was_unsettled = [trace, *known.traces[: _TRACES_PER_SIGNATURE - 1]], False
            return result
        if interruption is not None and interruption.why == SIGNALLED:
            return result
        # A call that only set up its state, or logged once, leaves the next one a chance.
        if known.was_unsettled or (interruption and not reach.has_refused):
            self._fall_back(known, interruption or Interruption(_CHANGING, self._location()))
        known.was_unsettled = True
        return result

    def _location(self) -> str:
        code = getattr(inspect.unwrap(self.dygraph_function), "__code__", None)
        return f'File "{code.co_filename}", line {code.co_firstlineno}' if code else repr(self.dygraph_function)

    def _fall_back(self, known: _Traces, interruption: Any) -> None:
        known.is_eager, known.traces = True, []
        if interruption not in self._reported:
            self._reported.add(interruption)
            name = getattr(self, "__qualname__", "a function")
            message = f"to_static runs {name} eagerly, with the same results, because of {interruption.why}"
            warnings.warn(f"{message}: {interruption.where}", EagerFallbackWarning, stacklevel=4)


def to_static(
    function: Any = None, input_spec: Any = None, build_strategy: Any = None, backend: Any = "CINN", **kwargs: Any
) -> Any:
    """Capture a function, method or Layer once for each signature, and run it as one op after that.

    `input_spec` describes the inputs for export. XLA compiles whatever `build_strategy` and `backend` say.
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
    """Leave a function's source as it is. Its ops are still captured, but a branch on a tensor is read."""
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
