"""Branches and loops on tensors, captured as `lax.cond` and `lax.while_loop`.

The path that the data takes is run for real, so that a capture which fails can carry on eagerly from there. Only
the other branch, or a loop body whose types changed, is run speculatively.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes, kernel, mutation
from .._core.capture import Abandoned, Capture, Interruption
from .._core.checks import user_line
from .._core.convert import as_tensor
from .._core.region import Region, Untraceable, apply_region
from .._core.tape import state
from .._core.tensor import Tensor, snapshot, wrap
from .._core.value import ArrayType
from ._differentiable_loop import while_loop
from ._structures import UNDEFINED, Mismatch, as_tensors, is_data, mapped, merged, same_type

_NO_FAULT = np.iinfo(np.int64).max
_KEY_MULTIPLIER = 6364136223846793005
_ATTEMPTS_AT_LOOP_TYPES = 3


class Variables(Protocol):
    """The variables that a branch or loop assigns, and that are read afterwards."""

    def get(self) -> list[Any]: ...
    def set(self, values: Sequence[Any]) -> None: ...
    def checkpoint(self) -> Callable[[], None]:
        """A function that restores every assigned variable, read afterwards or not."""


def is_traced(condition: Any) -> bool:
    """Whether `condition` is a one-element tensor whose value may differ on the next call."""
    if state.tape.capture is None or not isinstance(condition, Tensor):
        return False
    return condition.size == 1 and condition._value.data is None


def _holds(capture: Capture, condition: Tensor) -> bool | None:
    """What the condition is for this call's data; None where that path is not the real one."""
    return None if capture.speculative else bool(state.tape.peek(condition._value))


def _give_up(capture: Capture, error: BaseException) -> None:
    if isinstance(error, Mismatch):
        capture.root.refuses(f"mismatch: {error}")
    if isinstance(error, Abandoned):
        capture.stop(error.args[0])
    else:
        why = str(error) if isinstance(error, Untraceable) else f"a path not taken, which raises {error!r}"
        capture.stop(Interruption(why, user_line()))


def _region(capture: Capture, redo: Callable[[], None], outputs: Sequence[Tensor]) -> Region:
    redo()
    try:
        with capture:
            region = Region(capture, outputs)
    finally:
        capture.rewind()
    if not all(merges for _, merges in region.checks):
        raise Untraceable("a check on values under a condition on a tensor")
    return region


def _distinct(tensors: Sequence[Tensor]) -> list[Tensor]:
    return list({id(each): each for each in tensors}.values())


def _apply(name: str, function: Any, inputs: list[Tensor], reach: list[int], checks: list[Any]) -> list[Tensor]:
    types = [ArrayType(each._value.shape, each._value.dtype) for each in inputs]
    return apply_region(kernel.build(name, function, types), inputs, reach, checks)


def _moved(mask: int, positions: Sequence[int]) -> int:
    return sum(1 << position for bit, position in enumerate(positions) if mask >> bit & 1)


def _no_faults(region: Region) -> list[Any]:
    kinds = region.output_types[len(region.output_types) - len(region.checks) :]
    return [jnp.full(kind.shape, _NO_FAULT, kind.dtype) for kind in kinds]


def _write_back(targets: Sequence[Tensor], results: Sequence[Tensor]) -> None:
    for target, result in zip(targets, results):
        if result.stop_gradient or (target.is_leaf and not target.stop_gradient):
            mutation.assign(target, result)
        else:
            mutation.write(target, result)


class _Choice:
    def __init__(self, index: int) -> None:
        self.index = index


def branch(
    condition: Tensor, if_true: Callable[[], None], if_false: Callable[[], None], variables: Variables
) -> None:
    """Capture both branches and choose between their results, or failing that, leave those of the real one."""
    outer, restore = state.tape.capture, variables.checkpoint()
    holds = _holds(outer, condition)
    first, second = (if_false, if_true) if holds is False else (if_true, if_false)
    with Capture() as real:
        first()
    if real.interruption:
        return
    outcome, redo = variables.get(), real.rewind()
    other = Capture(speculative=True)
    try:
        restore()
        try:
            with other:
                second()
        finally:
            other_redo = other.rewind()
        paths = [(real, redo, outcome), (other, other_redo, variables.get())]
        variables.set(_choose(condition, paths[::-1] if holds is False else paths))
    except (Abandoned, Exception) as error:
        variables.set(outcome)
        redo()
        _give_up(outer, error)


def _choose(condition: Tensor, paths: list[tuple[Capture, Callable[[], None], list[Any]]]) -> list[Any]:
    pairs: list[tuple[Tensor, Tensor]] = []

    def note(a: Any, b: Any) -> _Choice:
        pairs.append(as_tensors(a, b))
        return _Choice(len(pairs) - 1)

    template = [merged(a, b, note) for a, b in zip(paths[0][2], paths[1][2])]
    written = []
    for capture, redo, _ in paths:
        redo()
        written += [each.tensor for each in capture.written()]
        capture.rewind()
    written = _distinct(written)
    regions = [_region(*path[:2], [pair[side] for pair in pairs] + written) for side, path in enumerate(paths)]
    read = [capture.outside_tensors() for capture, _, _ in paths]
    inputs = _distinct([condition, *read[0], *read[1]])
    where = {id(each): position for position, each in enumerate(inputs)}
    positions = [[where[id(each)] for each in tensors] for tensors in read]
    count = len(pairs) + len(written)

    def side(taken: int, arrays: Sequence[Any]) -> list[Any]:
        results = regions[taken](*(arrays[position] for position in positions[taken]))
        evidence = [results[count:] if each == taken else _no_faults(regions[each]) for each in (0, 1)]
        return results[:count] + evidence[0] + evidence[1]

    def function(*arrays: Any) -> Any:
        return lax.cond(arrays[0].reshape(()) != 0, lambda: side(0, arrays), lambda: side(1, arrays))

    reach = [
        _moved(a, positions[0]) | _moved(b, positions[1]) for a, b in zip(*(r.reach[:count] for r in regions))
    ]
    checks = regions[0].checks + regions[1].checks
    results = _apply("cond", function, inputs, reach + [0] * len(checks), checks) if count or checks else []
    _write_back(written, results[len(pairs) :])
    return [mapped(lambda each: results[each.index] if type(each) is _Choice else each, v) for v in template]


class _Trip:
    """One captured pass through a loop's body and test, from `start`."""

    def __init__(self, start: list[Any], speculative: bool, tracked: Sequence[Tensor] = ()) -> None:
        self.start = start
        # Each variable gets a tensor of its own, to tell it from another use of the same one.
        self.carried: dict[int, Tensor] = {}

        def carry(value: Any) -> Any:
            if not is_data(value):
                return value
            tensor = as_tensor(value)
            twin = mutation.alias(tensor, snapshot(tensor))
            if any(value is each for each in tracked):
                twin = wrap(tensor._value)
                twin._stop = False
            self.carried[id(twin)] = tensor
            self.numbers.update({} if tensor is value else {id(twin): value})
            return twin

        self.numbers: dict[int, Any] = {}
        self.before = mapped(carry, start)
        self.capture = Capture(speculative, keeps_constants=False)

    def run(self, step: Callable[[], Any], variables: Variables) -> None:
        variables.set(self.before)
        with self.capture:
            self.going = step()
        self.after = variables.get()

    def settle(self) -> tuple[list[Any], list[Tensor]] | None:
        """Pair each variable's value before and after. If the body must be run again: from what, tracking what."""
        self.pairs: list[tuple[Tensor, Tensor]] = []
        self.starts: list[Tensor] = []
        untracked: list[Tensor] = []
        retyped: list[Tensor] = []

        def note(before: Any, after: Any) -> _Choice:
            first, after = as_tensors(self.numbers.get(id(before), before), after)
            if id(before) in self.numbers and not same_type(first, before):
                retyped.append(first)
            first = self.carried.get(id(first), first)
            if isinstance(before, Tensor) and (not before.stop_gradient or not after.stop_gradient):
                untracked.append(first)
                if before.stop_gradient:
                    retyped.append(first)
            self.pairs.append((before, after))
            self.starts.append(first)
            return _Choice(len(self.pairs) - 1)

        self.template = [merged(a, b, note) for a, b in zip(self.before, self.after)]
        if not retyped:
            return None
        fresh = {id(before): first for (before, _), first in zip(self.pairs, self.starts)}
        return mapped(
            lambda each: fresh.get(id(each), self.carried.get(id(each), each)) if is_data(each) else each,
            self.before,
        ), untracked


def loop(going: Tensor, step: Callable[[], Any], variables: Variables) -> Any:
    """Capture `while going: going = step()`. Returns False if that worked, else the test from which to go on."""
    outer = state.tape.capture
    holds = _holds(outer, going)
    trip = real = _Trip(variables.get(), speculative=not holds)
    redo: Callable[[], None] = lambda: None  # noqa: E731
    if holds:
        real.run(step, variables)
        if real.capture.interruption:
            return real.going
        redo = real.capture.rewind()
    try:
        trip_redo = redo if holds else _speculate(trip, step, variables)
        for _ in range(_ATTEMPTS_AT_LOOP_TYPES):
            again = trip.settle()
            if again is None:
                variables.set(_repeat(going, trip, trip_redo))
                return False
            trip = _Trip(again[0], True, again[1])
            trip_redo = _speculate(trip, step, variables)
        raise Untraceable("a loop whose variables keep changing their types")
    except (Abandoned, Exception) as error:
        variables.set(real.after if holds else real.start)
        redo()
        _give_up(outer, error)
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
    region = _region(trip.capture, redo, [test, *(after for _, after in trip.pairs), *targets])
    moving = [None, *(before for before, _ in trip.pairs), *targets]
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
        start = [flag(arrays[0]), *arrays[1:count], *_no_faults(region), jnp.zeros((), dtypes.INT64)]
        return while_loop(lambda constants, carry: carry[0], body, list(arrays[count:]), start)[:-1]

    reach = [_moved(mask, positions) | (1 << i if i else 0) for i, mask in enumerate(region.reach[:count])]
    for _ in range(count):  # a gradient can pass through each variable in turn
        reach = [mask | _union(reach[i] for i in range(count) if mask >> i & 1) for mask in reach]
    inputs = [going, *trip.starts, *targets, *fixed]
    reach = [mask if state.grad_enabled else 0 for mask in reach] + [0] * len(region.checks)
    results = _apply("while", function, inputs, reach, region.checks)[1:]
    _write_back(targets, results[len(trip.pairs) :])

    def final(each: Any) -> Any:
        if type(each) is _Choice:
            return results[each.index]
        return trip.numbers.get(id(each), trip.carried.get(id(each), each)) if each is not UNDEFINED else each

    return [mapped(final, each) for each in trip.template]


def _union(masks: Any) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total
