"""A function that cannot be captured whole: its Python runs, and the Layers and functions it calls are captured.

Those that cannot be either are split in turn. The tape joins the segments and the ops between them, so all that
lies between two reads of a value is one compiled program.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any

from .._core.base.cache import Cache
from .._core.base.recorder import Recorder, current
from .._core.dispatch.apply import packers
from .._core.tracing.capture import Capture, Interruption, Untraceable
from .._nests import tensor_leaves
from . import _runtime
from ._origins import is_users
from ._repeater import ByIdentity, Thrifty

# Fewer ops than this run sooner than their capture is checked, unless one spares the read of a condition.
_FEWEST_OPS = 12
_MOST_SEGMENTS = 4096


class _Segment(Thrifty):
    def __init__(self, name: str, splitter: Splitter) -> None:
        super().__init__(name)
        self._splitter, self.is_trivial = splitter, False

    def _check(self, capture: Capture, result: Any) -> None:
        names = [each.kernel.name for each in capture.entries]
        self.is_trivial = len(names) < _FEWEST_OPS and "cond" not in names and "while" not in names
        # A hook on one of them, or its gradient, would miss what reaches it through another.
        if sum(not each.stop_gradient and not capture.is_outside(each) for each in tensor_leaves(result)) > 1:
            raise Untraceable("several results with a history")

    def _note(self, interruption: Interruption) -> None:
        self._splitter.learn(interruption)

    def _uncaptured(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        return _runtime.twin(function)(*args, **kwargs)

    def _unaffordable(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        with current.top.using("capture", None):
            return function(*args, **kwargs)


class Splitter(Recorder):
    def __init__(self) -> None:
        self._segments: Cache[Any, _Segment] = Cache(_MOST_SEGMENTS)
        self._reading: set[tuple[str, str]] = set()

    def learn(self, interruption: Interruption) -> None:
        """The functions that led to a read need not each find that out, with a new graph to compile each time."""
        self._reading |= interruption.callers

    def call(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        with current.top.using("capture", self):
            return _runtime.twin(function)(*args, **kwargs)

    def forward_of(self, layer: Any) -> Callable[..., Any]:
        forward = layer.forward
        is_method = isinstance(forward, MethodType) and isinstance(forward.__func__, FunctionType)
        is_composite = is_method and (layer._sub_layers or is_users(forward.__func__))
        return functools.partial(self._run, forward) if is_composite else forward

    def segment(self, callee: Any) -> Any:
        # A closure is new on each call, and a capture would keep its variables alive.
        is_lasting = isinstance(callee, MethodType) or not getattr(callee, "__closure__", None)
        is_segment = is_lasting and _runtime.is_rewritten(getattr(callee, "__func__", callee))
        return functools.partial(self._run, callee) if is_segment else callee

    def _run(self, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        function, owner = (callee.__func__, callee.__self__) if isinstance(callee, MethodType) else (callee, None)
        code = function.__code__
        if (code.co_filename, code.co_qualname) in self._reading:
            return _runtime.twin(callee)(*args, **kwargs)
        segment = self._segments.add((code, id(owner)), lambda: _Segment(code.co_name, self))
        if segment.is_trivial or packers or not tensor_leaves((args, kwargs)):
            return callee(*args, **kwargs)
        return segment.call(callee, args, kwargs, (function, ByIdentity(owner)))
