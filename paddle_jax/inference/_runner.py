"""Runs a Program for inputs of any size: on NumPy while a size is new, and compiled once it returns."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import threading
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import place
from .._core.access import value_of
from .._core.base import settings
from .._core.dispatch import nan_check
from .._core.dispatch.convert import as_tensor
from .._core.ir.value import ArrayType, Value
from .._core.runtime import scheduler
from .._core.runtime.tape import state
from .._core.tensor import Tensor, wrap
from ..static._program import Program, variables_in
from ..static._replay import replay
from ._specialize import DeviceArrays, specialize
from ._stepping import NeedsPython, at_once, captured, computing, intercepted, split, with_frozen_convolutions

MAX_COMPILED = 32
MAX_REMEMBERED = 1024

Signature: TypeAlias = tuple[ArrayType, ...]
Compiled: TypeAlias = Callable[[Sequence[Value]], list[Value]]


@dataclasses.dataclass
class _History:
    """What a signature has cost while it was not compiled."""

    runs: int = 0
    seconds: float = 0.0


def _writes_persistables(program: Program) -> bool:
    written = variables_in([(op.changes(), op.outputs) for op in program.global_block().ops])
    return any(each.persistable or (each._root is not None and each._root.persistable) for each in written)


class Runner:
    """One model and its compiled forms. Clones of a predictor share it, from any thread."""

    def __init__(self, program: Program, weights: Mapping[str, Tensor], where: place.Place) -> None:
        self.program, self.place = program, where
        self._stepwise = intercepted(with_frozen_convolutions(program), at_once)
        self._weights = {name: value_of(each) for name, each in weights.items()}
        self._has_state = _writes_persistables(program)
        self._arrays = DeviceArrays(None if settings.forked else place.jax_device(where))
        # Both are ordered by last use.
        self._compiled: dict[Signature, Compiled] = {}
        self._histories: dict[Signature, _History] = {}
        self._compile_seconds = 0.0
        self._lock = threading.RLock()

    def run(self, inputs: Sequence[Value]) -> list[Value]:
        if self._has_state or nan_check.is_on():
            return self.replay(self.program, inputs)
        signature = tuple(ArrayType(each.shape, each.dtype) for each in inputs)
        compiles = settings.mode in ("auto", "compiled") and not settings.forked
        with self._lock:
            compiled = self._compiled.pop(signature, None) if compiles else None
            if compiled is not None:
                self._compiled[signature] = compiled
        if compiled is None and compiles and settings.mode == "compiled":
            compiled = self._compile(signature)
        if compiled is not None:
            return compiled(inputs)
        start, on_host = time.perf_counter(), settings.forked or self.place.is_cpu_place()
        outputs = self.replay(self._stepwise if on_host else self.program, inputs, on_host)
        if compiles:
            self._consider(signature, time.perf_counter() - start)
        return outputs

    def replay(self, program: Program, inputs: Sequence[Any], on_host: bool = False) -> list[Value]:
        """Run this runner's program, a part of it or an `intercepted` copy, op by op."""
        with self._lock if self._has_state else contextlib.nullcontext(), computing(on_host, self.place):
            results = self._call(program, [wrap(each) if isinstance(each, Value) else each for each in inputs])
            outputs = [value_of(as_tensor(each)) for each in results]
            state.tape.flush()
        return outputs

    def _call(self, program: Program, inputs: Sequence[Any]) -> list[Any]:
        weights = {name: wrap(each) for name, each in self._weights.items()}
        results = replay(program, {feed.name: each for feed, each in zip(program.feeds, inputs)}, weights)
        if self._has_state:
            self._weights = {name: value_of(each) for name, each in weights.items()}
        return results

    def _consider(self, signature: Signature, seconds: float) -> None:
        """Compile a signature that has returned. To displace another, it must first have cost as much as that."""
        with self._lock:
            history = self._histories[signature] = self._histories.pop(signature, _History())
            history.runs, history.seconds = history.runs + 1, history.seconds + seconds
            if len(self._histories) > MAX_REMEMBERED:
                del self._histories[next(iter(self._histories))]
            is_worth_it = len(self._compiled) < MAX_COMPILED or history.seconds > self._compile_seconds
            if (
                history.runs > 1
                and is_worth_it
                and signature not in self._compiled
                and not scheduler.compiler.busy
            ):
                scheduler.compiler.start(functools.partial(self._compile_or_warn, signature))  # type: ignore[arg-type]

    def _compile_or_warn(self, signature: Signature) -> None:
        try:
            self._compile(signature)
        except Exception as error:
            self._keep(signature, functools.partial(self.replay, self.program))
            warnings.warn(
                f"XLA could not compile the model as a whole, so it runs op by op: {error}", stacklevel=1
            )

    def _compile(self, signature: Signature) -> Compiled:
        start = time.perf_counter()
        with computing(on_host=True, where=self.place):
            compiled = self._whole_or_head(signature)
        self._compile_seconds = time.perf_counter() - start
        self._keep(signature, compiled)
        return compiled

    def _whole_or_head(self, signature: Signature) -> Compiled:
        """From the first op that needs Python on, the model is replayed, and the tape compiles what repeats."""
        frozen = with_frozen_convolutions(self.program)
        whole = intercepted(frozen, captured)
        try:
            return specialize(lambda xs: list(map(as_tensor, self._call(whole, xs))), signature, self._arrays)
        except NeedsPython as stop:
            position = frozen.global_block().ops.index(stop.op)
        parts = split(self.program, position) if position else None
        if parts is None:
            return functools.partial(self.replay, self.program)
        head, tail = intercepted(with_frozen_convolutions(parts[0]), captured), parts[1]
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

    def _keep(self, signature: Signature, compiled: Compiled) -> None:
        with self._lock:
            self._histories.pop(signature, None)
            self._compiled[signature] = compiled
            if len(self._compiled) > MAX_COMPILED:
                del self._compiled[next(iter(self._compiled))]
