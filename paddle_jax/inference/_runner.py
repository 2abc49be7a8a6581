"""Runs a Program for inputs of any size: on NumPy while a size is new, and compiled once it returns."""

from __future__ import annotations

import concurrent.futures
import contextlib
import dataclasses
import functools
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import place, scheduler, settings, staging
from .._core.convert import as_tensor
from .._core.grad_mode import grad_mode
from .._core.tape import state
from .._core.tensor import Tensor, wrap
from .._core.value import ArrayType, Value
from ..static._program import Program
from ..static._replay import replay
from ._specialize import DeviceArrays, Specialized, specialize

MAX_COMPILED = 32
MAX_REMEMBERED = 1024

Signature: TypeAlias = tuple[ArrayType, ...]


@contextlib.contextmanager
def computing(on_host: bool = False) -> Iterator[None]:
    """Inside, ops compute without gradients, even in static mode; `on_host`, on NumPy at any size."""
    before = state.prefers_host
    state.tape.flush()
    state.prefers_host = on_host
    try:
        with staging.suspended(), grad_mode(False):
            yield
    finally:
        state.prefers_host = before


def intercepted(program: Program, around: Callable[..., Any]) -> Program:
    """A copy of `program` whose ops each call `around(op, *args, **kwargs)`."""
    twin = program.clone()
    for block in twin.blocks:
        block.ops = [dataclasses.replace(op, function=functools.partial(around, op)) for op in block.ops]
    return twin


def _at_once(op: Any, /, *args: Any, **kwargs: Any) -> Any:
    """A pending result would make every later op be traced, though most have a NumPy form."""
    result = op.function(*args, **kwargs)
    if state.tape.recording.nodes:
        state.tape.flush()
    return result


@dataclasses.dataclass
class _History:
    """What is known of a signature that is not compiled."""

    runs: int = 0
    seconds: float = 0.0
    # Whether the model's control flow, shapes or random numbers depend on more than the signature.
    needs_python: bool = False


class Runner:
    """One model and its compiled forms. Clones of a predictor share it, from any thread."""

    def __init__(self, program: Program, weights: Mapping[str, Tensor], device: Any) -> None:
        self.program, self._device = program, device
        self._stepwise = intercepted(program, _at_once)
        self._weights = {name: each._value for name, each in weights.items()}
        changed = [each for op in program.global_block().ops for each in (*op.changes(), *op.results())]
        self._has_state = any(each.persistable or (each._root or each).persistable for each in changed)
        self._arrays = DeviceArrays(device)
        # Both are ordered by last use.
        self._compiled: dict[Signature, Specialized] = {}
        self._histories: dict[Signature, _History] = {}
        self._compile_seconds = 0.0
        self._lock = threading.RLock()

    def run(self, inputs: Sequence[Value]) -> list[Value]:
        if self._has_state:
            return self.replay(self.program, inputs)
        signature = tuple(ArrayType(each.shape, each.dtype) for each in inputs)
        compiles = settings.mode in ("auto", "compiled") and not settings.forked
        with self._lock:
            compiled = self._compiled.pop(signature, None) if compiles else None
            if compiled is None:
                history = self._remember(signature)
            else:
                self._compiled[signature] = compiled
        if compiled is not None:
            return compiled(inputs)
        if settings.mode == "compiled" and compiles and not history.needs_python:
            compiled = self._compile(signature, history)
            if compiled is not None:
                return compiled(inputs)
        if history.needs_python or place.platform() != "cpu":
            run = functools.partial(self.replay, self.program, inputs)
        else:
            run = functools.partial(self.replay, self._stepwise, inputs, on_host=True)
        start = time.perf_counter()
        outputs = run()
        history.runs, history.seconds = history.runs + 1, history.seconds + time.perf_counter() - start
        if compiles:
            self._consider(signature, history)
        return outputs

    def replay(self, program: Program, inputs: Sequence[Value], on_host: bool = False) -> list[Value]:
        """Run this runner's program, or an `intercepted` copy, op by op."""
        with self._lock if self._has_state else contextlib.nullcontext(), computing(on_host):
            outputs = [each._value for each in self._call(program, [wrap(each) for each in inputs])]
            state.tape.flush()
        return outputs

    def _call(self, program: Program, inputs: Sequence[Tensor]) -> list[Tensor]:
        weights = {name: wrap(each) for name, each in self._weights.items()}
        results = replay(program, {feed.name: each for feed, each in zip(program.feeds, inputs)}, weights)
        if self._has_state:
            self._weights = {name: each._value for name, each in weights.items()}
        return [each if isinstance(each, Tensor) else as_tensor(each) for each in results]

    def _remember(self, signature: Signature) -> _History:
        history = self._histories[signature] = self._histories.pop(signature, None) or _History()
        if len(self._histories) > MAX_REMEMBERED:
            del self._histories[next(iter(self._histories))]
        return history

    def _consider(self, signature: Signature, history: _History) -> None:
        """Compile a signature that has returned. To displace another, it must first have cost as much as that."""
        with self._lock:
            has_room = len(self._compiled) < MAX_COMPILED
            is_worth_it = history.runs > 1 and (has_room or history.seconds > self._compile_seconds)
            is_settled = history.needs_python or signature in self._compiled
            if is_worth_it and not is_settled and not scheduler.compiler.busy:
                job = scheduler.compiler.start(functools.partial(self._compile, signature, history))  # type: ignore[arg-type]
                job.add_done_callback(functools.partial(_report_failure, history))

    def _compile(self, signature: Signature, history: _History) -> Specialized | None:
        start = time.perf_counter()
        with computing():
            compiled = specialize(functools.partial(self._call, self.program), signature, self._arrays)
        with self._lock:
            if compiled is None:
                history.needs_python = True
                return None
            self._compile_seconds = time.perf_counter() - start
            self._histories.pop(signature, None)
            self._compiled[signature] = compiled
            if len(self._compiled) > MAX_COMPILED:
                del self._compiled[next(iter(self._compiled))]
        return compiled


def _report_failure(history: _History, job: concurrent.futures.Future[Any]) -> None:
    if (error := job.exception()) is not None:
        history.needs_python = True
        warnings.warn(f"XLA could not compile the model as a whole, so it stays slow: {error}", stacklevel=1)
