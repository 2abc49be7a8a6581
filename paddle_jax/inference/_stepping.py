"""Copies of a Program whose ops run in other ways: at once on NumPy, or under a capture."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from .._core import place
from .._core.access import value_of
from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.ir.value import Value
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from .._core.tracing.capture import Abandoned
from ..static._program import Operation, Program, leaves, variables_in
from ..static._variable import Variable

# A loop whose length follows from the shapes is unrolled, up to this.
_MOST_KERNELS = 5000


class NeedsPython(Exception):
    """An op reads a value that depends on the inputs, draws random numbers, or makes the program too long."""

    def __init__(self, op: Operation) -> None:
        self.op = op


@contextlib.contextmanager
def computing(where: place.Place, on_host: bool = False) -> Iterator[None]:
    """Inside, ops compute on `where` without gradients, even in static mode; `on_host`, on NumPy at any size."""
    before = state.prefers_host
    state.tape.flush()
    state.prefers_host = on_host
    try:
        with place.visiting(where), staging.suspended(), grad_mode(False):
            yield
    finally:
        state.prefers_host = before


def intercepted(program: Program, around: Callable[..., Any]) -> Program:
    """A copy whose ops each call `around(op, *args, **kwargs)`, with the op of `program`."""
    twin, originals = program.clone(), iter(_ops_within(program.global_block().ops))
    for op in _ops_within(twin.global_block().ops):
        op.function = functools.partial(around, next(originals))
    return twin


def _ops_within(ops: list[Operation]) -> list[Operation]:
    return ops + [inner for op in ops for block in op.blocks() for inner in _ops_within(block.ops)]


def at_once(op: Operation, /, *args: Any, **kwargs: Any) -> Any:
    """A pending result would make every later op be traced, though most have a NumPy form."""
    result = op.function(*args, **kwargs)
    if state.tape.recording.nodes:
        state.tape.flush()
    return result


def captured(op: Operation, /, *args: Any, **kwargs: Any) -> Any:
    """Computes what does not depend on the inputs, since sizes and conditions are read from it."""
    capture = current.top.capture
    assert capture is not None
    first = len(capture.entries)
    try:
        result = op.function(*args, **kwargs)
    except (Abandoned, NeedsPython):
        raise NeedsPython(op) from None
    if capture.effects or len(capture.entries) > _MOST_KERNELS:
        raise NeedsPython(op)
    known: set[Value] = set()
    for entry in capture.entries[first:]:
        if all(each.data is not None or each in known for each in entry.inputs):
            known.update(entry.outputs)
    for each in leaves(result) if known else ():
        if isinstance(each, Tensor) and (value := value_of(each)) in known and value.data is None:
            value.data = state.tape.peek(value)
    return result


def split(program: Program, position: int) -> tuple[Program, Program] | None:
    """The ops before `position`, and the rest, which they feed; None if the rest writes through a view."""
    ops = program.global_block().ops
    early, late = ops[:position], ops[position:]
    made = {each.name for each in variables_in([program.feeds, [op.outputs for op in early]])}
    passed = [each for each in variables_in([[op.reads() for op in late], program.fetches]) if each.name in made]
    memories = [each._memory for each in passed]
    if any(memories.count(each._memory) > 1 for op in late for each in op.changes()):
        return None
    return part(program, early, program.feeds, passed), part(program, late, passed, program.fetches)


def part(program: Program, ops: list[Operation], feeds: list[Variable], fetches: list[Variable]) -> Program:
    """A Program of copies of `ops`, with only the variables that they need."""
    twin = program._copy(ops, [*feeds, *fetches], for_test=False)
    twin.feeds, twin.fetches = ([twin._variables[each.name] for each in ends] for ends in (feeds, fetches))
    twin.signature = program.signature
    return twin
