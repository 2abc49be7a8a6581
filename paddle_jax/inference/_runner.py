"""Runs a Program for inputs of any size: on NumPy while a size is new, and compiled once it returns."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import place
from .._core.access import value_of
from .._core.backends.devices import backend_of
from .._core.backends.protocol import Costs, Work
from .._core.base import settings
from .._core.base.cache import Cache
from .._core.dispatch import nan_check
from .._core.dispatch.convert import as_tensor
from .._core.ir.value import ArrayType, Value
from .._core.runtime.policy import Candidate
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from ..static._program import Program, variables_in
from ..static._replay import replay
from ._specialize import DeviceArrays, specialize
from ._stepping import NeedsPython, at_once, captured, computing, intercepted, split

MAX_COMPILED = 32
MAX_REMEMBERED = 1024
# The primitives in an op, on average.
_STEPS_PER_OP = 8

Signature: TypeAlias = tuple[ArrayType, ...]
Compiled: TypeAlias = Callable[[Sequence[Value]], list[Value]]


class _Size(Candidate[Compiled]):
    """The model for one signature."""

    may_pause = False

    def __init__(self, costs: Costs) -> None:
        super().__init__()
        self.costs = costs


def _writes_persistables(program: Program) -> bool:
    written = variables_in([(op.changes(), op.outputs) for op in program.global_block().ops])
    return any(each.persistable or (each._root is not None and each._root.persistable) for each in written)


class Runner:
    """One model and its compiled forms. Clones of a predictor share it, from any thread."""

    def __init__(self, program: Program, weights: Mapping[str, Tensor], where: place.Place) -> None:
        self.program, self.place = program, where
        self._stepwise = intercepted(program, at_once)
        self._weights = {name: state.tape.moved(value_of(each), where) for name, each in weights.items()}
        self.has_state = _writes_persistables(program)
        self._arrays = DeviceArrays(None if settings.forked else place.jax_device(where))
        steps = _STEPS_PER_OP * len(program.global_block().ops)
        self._costs = backend_of(where).costs(Work(1.0, steps, 0.5, steps, len(program.fetches)))
        self._compiled: Cache[Signature, Compiled] = Cache(MAX_COMPILED)
        self._sizes: Cache[Signature, _Size] = Cache(MAX_REMEMBERED)
        self._lock = threading.RLock()

    def run(self, inputs: Sequence[Value]) -> list[Value]:
        if self.has_state or nan_check.is_on():
            return self.replay(self.program, inputs)
        signature = tuple(ArrayType(each.shape, each.dtype) for each in inputs)
        compiled = self._compiled.get(signature) if settings.compiles() else None
        if compiled is not None:
            return compiled(inputs)
        with self._lock:
            size = self._sizes.add(signature, lambda: _Size(self._costs))
            if settings.compiles() and (compiled := size.decide(lambda: lambda: self._compile(signature))):
                self._compiled[signature] = compiled
                self._sizes.pop(signature)
        if compiled is not None:
            return compiled(inputs)
        on_host = settings.forked or self.place.is_cpu_place()
        return size.cold(lambda: self.replay(self._stepwise if on_host else self.program, inputs, on_host))

    def replay(self, program: Program, inputs: Sequence[Any], on_host: bool = False) -> list[Value]:
        """Run this runner's program, a part of it or an `intercepted` copy, op by op."""
        with self._lock if self.has_state else contextlib.nullcontext(), computing(self.place, on_host):
            results = self._call(program, [wrap(each) if isinstance(each, Value) else each for each in inputs])
            outputs = [value_of(as_tensor(each)) for each in results]
            state.tape.flush()
        return outputs

    def _call(self, program: Program, inputs: Sequence[Any]) -> list[Any]:
        weights = {name: wrap(each) for name, each in self._weights.items()}
        results = replay(program, {feed.name: each for feed, each in zip(program.feeds, inputs)}, weights)
        if self.has_state:
            self._weights = {name: value_of(each) for name, each in weights.items()}
        return results

    def _compile(self, signature: Signature) -> Compiled:
        with computing(self.place, on_host=True):
            return self._whole_or_head(signature)

    def _whole_or_head(self, signature: Signature) -> Compiled:
        """From the first op that needs Python on, the model is replayed, and the tape compiles what repeats."""
        whole = intercepted(self.program, captured)
        try:
            return specialize(lambda xs: list(map(as_tensor, self._call(whole, xs))), signature, self._arrays)
        except NeedsPython as stop:
            position = self.program.global_block().ops.index(stop.op)
        parts = split(self.program, position) if position else None
        if parts is None:
            return functools.partial(self.replay, self.program)
        head, tail = intercepted(parts[0], captured), parts[1]
        numbers: dict[int, Any] = {}

        def tensors_of_head(inputs: list[Tensor]) -> list[Tensor]:
            results = self._call(head, inputs)
            numbers.update({index: each for index, each in enumerate(results) if not isinstance(each, Tensor)})
            return [each for each in results if isinstance(each, Tensor)]

        compiled = specialize(tensors_of_head, signature, self._arrays)

        def run(inputs: Sequence[Value]) -> list[Value]:
            values = iter(compiled(inputs))
            return self.replay(
                tail, [numbers[i] if i in numbers else next(values) for i in range(len(tail.feeds))]
            )

        # Anything else, such as a list of tensors that a loop fills, cannot be handed from run to run.
        is_plain = all(isinstance(each, int | float) for each in numbers.values())
        return run if is_plain else functools.partial(self.replay, self.program)
