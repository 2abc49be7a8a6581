"""A loop on a tensor, as `lax.while_loop`."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import jax.numpy as jnp

from ..._core import dtypes
from ..._core.base.recorder import current
from ..._core.dispatch import mutation
from ..._core.dispatch.convert import as_tensor
from ..._core.runtime.tape import state
from ..._core.tensor import Tensor, snapshot, wrap
from ..._core.tracing.capture import Abandoned, Capture
from ..._core.tracing.region import Untraceable
from ..._nests import mapped
from .._structures import as_tensors, is_data, merged, same_type
from .differentiable_loop import while_loop
from .paths import (
    Choice,
    Variables,
    apply_function,
    give_up,
    moved,
    no_faults,
    peek,
    region_of,
    resolved,
    write_back,
)

_KEY_MULTIPLIER = 6364136223846793005
_ATTEMPTS_AT_LOOP_TYPES = 3


class _Trip:
    """One captured pass through a loop's body and test. The tensors in `tracked` must carry a gradient."""

    def __init__(self, start: list[Any], speculative: bool, tracked: Sequence[Tensor] = ()) -> None:
        self.start, self._tracked = start, tracked
        # What each stand-in stands for: a tensor, or a Python number.
        self._originals: dict[int, Any] = {}
        self.before = mapped(self._stand_in, start)
        self.capture = Capture(speculative, keeps_constants=False)
        # For each value that changes: its stand-in, what a trip makes of it, and where it starts.
        self.changes: list[tuple[Any, Tensor, Tensor]] = []

    def _stand_in(self, value: Any) -> Any:
        """A tensor of the variable's own, which tells it from any other use of the same value."""
        if not is_data(value):
            return value
        tensor = as_tensor(value)
        twin = mutation.alias(tensor, snapshot(tensor))
        if any(value is each for each in self._tracked):
            twin = wrap(tensor._value)
            twin._stop = False
        self._originals[id(twin)] = value
        return twin

    def original(self, value: Any) -> Any:
        return self._originals.get(id(value), value)

    def run(self, step: Callable[[], Any], variables: Variables) -> None:
        variables.set(self.before)
        with self.capture:
            self.going = step()
        self.after = variables.get()

    def _note(self, before: Any, after: Any) -> Choice:
        first, after = as_tensors(self.original(before), after)
        self.changes.append((before, after, first))
        return Choice(len(self.changes) - 1)

    def retried(self) -> _Trip | None:
        """A new trip, if this one changed a variable's type or gave it a gradient; else this one will do."""
        self.template = [merged(a, b, self._note) for a, b in zip(self.before, self.after)]
        read = [change for change in self.changes if isinstance(change[0], Tensor)]
        if all(same_type(before, after) and (after._stop or not before._stop) for before, after, _ in read):
            return None
        starts = {id(before): first for before, _, first in read}
        tracked = [first for before, after, first in read if not (before._stop and after._stop)]
        return _Trip(mapped(lambda each: starts.get(id(each), self.original(each)), self.before), True, tracked)


def loop(going: Tensor, step: Callable[[], Any], variables: Variables) -> Any:
    """Capture `while going: going = step()`. Returns False if that worked, else the test from which to go on."""
    outer = current.top.capture
    holds = peek(outer, going)
    trip = real = _Trip(variables.get(), speculative=not holds)
    if holds:
        real.run(step, variables)
        if real.capture.interruption:
            return real.going
    redo = real.capture.rewind()
    try:
        trip_redo = redo if holds else _speculate(trip, step, variables)
        for _ in range(_ATTEMPTS_AT_LOOP_TYPES):
            again = trip.retried()
            if again is None:
                variables.set(_repeat(going, trip, trip_redo))
                return False
            trip = again
            trip_redo = _speculate(trip, step, variables)
        raise Untraceable("a loop whose variables keep changing their types")
    except (Abandoned, Exception) as error:
        variables.set(real.after if holds else real.start)
        redo()
        give_up(outer, error)
        return real.going if holds else False


def _speculate(trip: _Trip, step: Callable[[], Any], variables: Variables) -> Callable[[], None]:
    try:
        trip.run(step, variables)
    finally:
        redo = trip.capture.rewind()
    return redo


def _repeat(going: Tensor, trip: _Trip, redo: Callable[[], None]) -> list[Any]:
    redo()
    written = trip.capture.written()
    if any(each.before.stop and not each.tensor._stop for each in written):
        trip.capture.rewind()
        raise Untraceable("a loop that writes a gradient-carrying value into a tensor that had none")
    targets = [each.tensor for each in written]
    test = trip.going if isinstance(trip.going, Tensor) else as_tensor(bool(trip.going))
    region = region_of(trip.capture, redo, [test, *(after for _, after, _ in trip.changes), *targets])
    moving = [None, *(before for before, _, _ in trip.changes), *targets]
    index = {id(each): position for position, each in enumerate(moving) if isinstance(each, Tensor)}
    read = trip.capture.outside_tensors()
    fixed = [each for each in read if id(each) not in index]
    index |= {id(each): len(moving) + position for position, each in enumerate(fixed)}
    positions, count = [index[id(each)] for each in read], len(moving)
    keys = {index[id(each)] for each in trip.capture.root.keys if id(each) in index}

    def flag(array: Any) -> Any:
        return array.reshape(()) != 0

    def body(constants: list[Any], carry: list[Any]) -> list[Any]:
        arrays, trips = carry[:count] + constants, carry[-1] + 1
        results = region(*((arrays[i] + trips) * _KEY_MULTIPLIER if i in keys else arrays[i] for i in positions))
        return [flag(results[0]), *results[1:count], *map(jnp.minimum, carry[count:-1], results[count:]), trips]

    def function(*arrays: Any) -> Any:
        start = [flag(arrays[0]), *arrays[1:count], *no_faults(region), jnp.zeros((), dtypes.INT64)]
        return while_loop(lambda constants, carry: carry[0], body, list(arrays[count:]), start)[:-1]

    reach = [moved(mask, positions) | (1 << i if i else 0) for i, mask in enumerate(region.reach[:count])]
    for _ in range(count):  # a gradient can pass through each variable in turn
        reach = [
            functools.reduce(operator.or_, (reach[i] for i in range(count) if mask >> i & 1), mask)
            for mask in reach
        ]
    inputs = [going, *(first for _, _, first in trip.changes), *targets, *fixed]
    reach = [mask if state.grad_enabled else 0 for mask in reach] + [0] * len(region.checks)
    results = apply_function("while", function, inputs, reach, region.checks)[1:]
    write_back(targets, results[len(trip.changes) :])

    return [resolved(each, results, trip.original) for each in trip.template]
