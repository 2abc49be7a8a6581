"""Captures a function once for each signature and state, and from then on records it as one op."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

import pallas_kernels

from .._core import dtypes, place
from .._core.access import is_stopped, value_of
from .._core.base import flags, settings
from .._core.base.cache import Cache
from .._core.base.recorder import current
from .._core.dispatch import nan_check
from .._core.dispatch.checks import raise_if_due
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from .._core.tracing.capture import Capture, Interruption, Untraceable
from .._nests import children
from ..nn import Layer
from . import _runtime
from ._reach import Reach
from ._trace import Trace, leaves_tensors
from ._watching import SIGNALLED, watcher

# A signature that needs more captures than this depends on Python state that keeps changing.
_MOST_CAPTURES_IN_A_ROW = 8
_TRACES_PER_SIGNATURE = 8
_CHANGING = "Python state that changes on every call, or a tensor that the function stores outside itself"


class ByIdentity:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.thing is self.thing


def _signature(value: Any, tensors: dict[Tensor, int], objects: list[Any]) -> Any:
    if isinstance(value, Tensor) and not value.is_sparse():  # a sparse one is an object that holds tensors
        position, kind = tensors.setdefault(value, len(tensors)), value_of(value)
        added = [each for each in vars(value).items() if each[0][0] != "_" and not hasattr(Tensor, each[0])]
        extra = _signature(added, tensors, objects) if added and type(value) is Tensor else None
        history, where = (is_stopped(value), value.is_leaf), place.several and kind.place
        return position, kind.shape, kind.dtype, where, history, value.is_contiguous(), extra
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
    return ByIdentity(value)


def _context() -> Hashable:
    """The settings of this package that ops read."""
    precision = (dtypes.default_float(), current.top.policy, settings.cpu_amp)
    return (
        state.grad_enabled,
        place.current_place(),
        place.visit.key,
        pallas_kernels.cache_token(),
        flags.token(),
        precision,
    )


def _layout(value: Any) -> Any:
    items = children(value)
    return id(value) if items is None else [*map(_layout, items), *(value if isinstance(value, dict) else ())]


def _containers(value: Any) -> set[int]:
    """The ids of the lists and dicts in `value`."""
    inner = (each for item in children(value) or () for each in _containers(item))
    return {id(value), *inner} if isinstance(value, list | dict) else set(inner)


class _Traces:
    """What is known about one signature."""

    def __init__(self) -> None:
        self.traces: list[Trace] = []
        self.captures_in_a_row = 0
        self.was_unsettled = False
        self.is_eager = False


def _enter_layer(layer: Layer) -> Any:
    if watcher.reach is not None:
        watcher.reach.add(layer)  # this package may have kept it where the walk does not look
    return _runtime.convert(layer.forward)


def location(function: Callable[..., Any]) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return f'File "{code.co_filename}", line {code.co_firstlineno}' if code else repr(function)


class Repeater:
    """The captures of one function. At least half of `limit` signatures are kept."""

    def __init__(self, name: str, limit: int) -> None:
        self._name = name
        self._known: Cache[Hashable, _Traces] = Cache(limit)

    def call(self, function: Callable[..., Any], args: Any, kwargs: Any, key: Hashable = None) -> Any:
        """`function(*args, **kwargs)`. `key` tells apart the functions that share this object."""
        # A repeated capture is one op, which would hide the one that made a NaN.
        if settings.mode == "immediate" or settings.forked or nan_check.is_on():
            return function(*args, **kwargs)
        positions: dict[Tensor, int] = {}
        objects: list[Any] = []
        key = key, _signature((args, kwargs), positions, objects), _context()
        known, tensors = self._known.get(key) or _Traces(), list(positions)
        for trace in known.traces:
            if trace.applies_to(tensors):
                known.captures_in_a_row = 0
                return function(*args, **kwargs) if trace.writes_shared_memory(tensors) else trace.repeat(tensors)
        if known.captures_in_a_row == _MOST_CAPTURES_IN_A_ROW and not known.is_eager:
            self._give_up(known, Interruption(_CHANGING, location(function)))
        if known.is_eager:
            return self._uncaptured(function, args, kwargs)
        if not self._may_capture(args, kwargs):
            return self._unaffordable(function, args, kwargs)
        self._known[key] = known
        result = self._capture(known, function, args, kwargs, tensors, objects)
        raise_if_due([each.diagnose for each in state.tape.recording.guards])
        return result

    def _capture(
        self, known: _Traces, function: Any, args: Any, kwargs: Any, tensors: list[Tensor], objects: list[Any]
    ) -> Any:
        known.captures_in_a_row += 1
        if state.tape.recording.step_ended or state.tape.recording.backward_ended:
            state.tape.flush()
        reach, capture, given = Reach(), Capture(), (*args, *kwargs.values())
        layout, context = _layout(given), _context()
        capture.enter_layer, capture.refuses = _enter_layer, self._refuse
        trace = None
        with watcher.watching(capture, reach), capture:
            reach.add(Tensor)
            reach.add(function, objects)
            result = _runtime.convert(function)(*args, **kwargs)
            try:
                if capture.interruption is None:
                    if layout != _layout(given) or _containers(given) & _containers(result):
                        raise Untraceable("a list or dict among its arguments that it changes or returns")
                    self._check(capture, result)
                    if reach.finish(capture.inputs.keys()) and context == _context():
                        trace = Trace(self._name, capture, tensors, result, reach)
            except Untraceable as error:
                capture.fail(error, location(function))
            interruption = capture.interruption
        capture.entries, capture.keys = [], []
        if interruption is None and trace is not None and not leaves_tensors(capture, result):
            known.traces, known.was_unsettled = [trace, *known.traces[: _TRACES_PER_SIGNATURE - 1]], False
        elif interruption is None or interruption.why != SIGNALLED:
            # A call that only set up its state, or logged once, leaves the next one a chance.
            if known.was_unsettled or (interruption and not reach.has_refused):
                self._give_up(known, interruption or Interruption(_CHANGING, location(function)))
            known.was_unsettled = True
        return result

    def _give_up(self, known: _Traces, interruption: Interruption) -> None:
        known.is_eager, known.traces = True, []
        self._note(interruption)

    # For subclasses

    def _may_capture(self, args: Any, kwargs: Any) -> bool:
        return True

    def _refuse(self, what: str) -> None:
        """Raise, if this is no reason to go on without a capture."""

    def _check(self, capture: Capture, result: Any) -> None:
        """Raise Untraceable, if the finished call is not to be repeated."""

    def _note(self, interruption: Interruption) -> None:
        """A signature is given up."""

    def _uncaptured(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        return function(*args, **kwargs)

    _unaffordable = _uncaptured


class Thrifty(Repeater):
    """For captures that the user did not ask for: where shapes keep changing, few calls pay for one."""

    _CALLS_PER_CAPTURE = 64
    _FREE_CAPTURES = 6

    def __init__(self, name: str) -> None:
        super().__init__(name, 2 * self._FREE_CAPTURES)
        self._credit = self._FREE_CAPTURES * self._CALLS_PER_CAPTURE

    def _may_capture(self, args: Any, kwargs: Any) -> bool:
        is_affordable = self._credit >= self._CALLS_PER_CAPTURE
        self._credit += -self._CALLS_PER_CAPTURE if is_affordable else 1
        return is_affordable
