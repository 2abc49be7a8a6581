"""Branches and loops on tensors: what a recorder must offer for them, and how a capture does, with `lax`.

`jit/_control_flow.py` runs the user's blocks and matches their variables, for captures and Programs alike.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import jax.numpy as jnp
import numpy as np
from jax import lax

from .. import dtypes
from ..base.recorder import current
from ..dispatch import mutation
from ..dispatch.convert import as_tensor, from_host
from ..dispatch.op import Array, op
from ..ir.value import Shape
from ..random import default_generator
from ..runtime.tape import state
from ..tensor import Tensor, snapshot, wrap
from .capture import Capture, Untraceable, unwatched
from .differentiable_loop import while_loop
from .region import Region, apply_function, write_back

_NO_FAULT = np.iinfo(np.int64).max
_KEY_MULTIPLIER = 6364136223846793005


class Kind(NamedTuple):
    """The type of a variable on all paths. A size in which they differ is -1."""

    shape: Shape
    dtype: np.dtype
    needs_gradient: bool = False
    # A list of such tensors, of a length that only a run can tell.
    is_list: bool = False
    # An example, if it is a Python number, which takes the type of any tensor that it is paired with.
    number: float | None = None


class Pair(NamedTuple):
    """What two branches leave in a variable, or what it holds before a loop and after a trip. None is no value."""

    first: Any
    second: Any
    kind: Kind
    # What the loop's body read in its place.
    stand_in: Tensor | None = None


class Path(Protocol):
    """One recorded run of a block. It computes nothing, and its writes to tensors are put off."""

    has_raised: bool
    written: Sequence[Tensor]

    def stand_in(self, value: Any, kind: Kind) -> Tensor:
        """What the body of a loop gets for a variable that starts as `value`."""

    def run(self, block: Callable[[], Any]) -> Any: ...


class Flow(Protocol):
    def path(self, repeats: bool) -> Path: ...

    def kind_of(self, value: Any) -> Kind | None:
        """For a tensor, or whatever else has no value yet."""

    def cond(self, condition: Any, paths: Sequence[Any], pairs: Sequence[Pair]) -> Sequence[Tensor]:
        """Choose between the two sides of each pair."""

    def repeat(self, going: Any, path: Any, again: Any, pairs: Sequence[Pair]) -> Sequence[Tensor]:
        """Carry the pairs through `path`: at all if `going`, and for as long as it gives `again`."""

    def give_up(self, error: BaseException) -> None:
        """The statement cannot be recorded. Raise, or have it run as plain Python."""


def _coerced(value: Any, kind: Kind) -> Tensor:
    """Unlike a Program, a capture must give each path the very type that eager code would."""
    if kind.is_list:
        raise Untraceable("a list whose length depends on a tensor")
    if -1 in kind.shape or (isinstance(value, Tensor) and _kind_of(value)[:2] != kind[:2]):
        raise Untraceable("a variable whose shape or dtype depends on a tensor")
    if isinstance(value, Tensor):
        return value
    filler = from_host(np.array(value or 0, kind.dtype))
    return _spread(filler, kind.shape) if kind.shape else filler


@op
def _spread(x: Array, shape: Shape) -> Array:
    return jnp.broadcast_to(x, shape)


def _kind_of(tensor: Tensor) -> Kind:
    return Kind(tuple(tensor.shape), dtypes.as_numpy(tensor.dtype), not tensor._stop)


def _distinct(tensors: Sequence[Tensor]) -> list[Tensor]:
    return list({id(each): each for each in tensors}.values())


def _moved(mask: int, positions: Sequence[int]) -> int:
    return sum(1 << position for bit, position in enumerate(positions) if mask >> bit & 1)


def _no_faults(region: Region) -> list[Any]:
    kinds = region.output_types[len(region.output_types) - len(region.checks) :]
    return [jnp.full(kind.shape, _NO_FAULT, kind.dtype) for kind in kinds]


def _flag(array: Any) -> Any:
    return array.reshape(()) != 0


class _CapturedPath:
    has_raised = False
    written: Sequence[Tensor] = ()

    def __init__(self, repeats: bool) -> None:
        self._repeats = repeats

    def stand_in(self, value: Any, kind: Kind) -> Tensor:
        """A tensor of the variable's own, which tells it from any other use of the same value."""
        tensor = _coerced(value, kind)
        if kind.needs_gradient and tensor._stop:
            twin = wrap(tensor._value)
            twin._stop = False
            return twin
        return mutation.alias(tensor, snapshot(tensor))

    def run(self, block: Callable[[], Any]) -> Any:
        self.capture = Capture(speculative=True, keeps_constants=not self._repeats)
        try:
            with self.capture:
                return block()
        finally:
            self.written = [each.tensor for each in self.capture.written()]
            self._redo = self.capture.rewind()

    def results(self, pairs: Sequence[Pair], side: int) -> list[Tensor]:
        with self.capture:
            return [_coerced(pair[side], pair.kind) for pair in pairs]

    def region(self, outputs: Sequence[Tensor]) -> Region:
        self._redo()
        try:
            if self._repeats and any(each.before.stop > each.tensor._stop for each in self.capture.written()):
                raise Untraceable("a loop that writes a gradient-carrying value into a tensor that had none")
            with self.capture:
                region = Region(self.capture, outputs)
        finally:
            self.capture.rewind()
        return region


class CapturedFlow:
    """One statement of the current capture, as one kernel."""

    path = _CapturedPath

    def __init__(self) -> None:
        self._capture, self._stream = current.top.capture, unwatched(default_generator.get_state)

    def kind_of(self, value: Any) -> Kind | None:
        return _kind_of(value) if isinstance(value, Tensor) else None

    def give_up(self, error: BaseException) -> None:
        assert self._capture is not None
        self._capture.fail(error)
        unwatched(lambda: default_generator.set_state(self._stream))

    def cond(self, condition: Tensor, paths: Sequence[_CapturedPath], pairs: Sequence[Pair]) -> list[Tensor]:
        written = _distinct([*paths[0].written, *paths[1].written])
        regions = [path.region(path.results(pairs, side) + written) for side, path in enumerate(paths)]
        read = [path.capture.outside_tensors() for path in paths]
        inputs = _distinct([condition, *read[0], *read[1]])
        where = {id(each): position for position, each in enumerate(inputs)}
        positions = [[where[id(each)] for each in tensors] for tensors in read]
        count, checks = len(pairs) + len(written), regions[0].checks + regions[1].checks

        def side(taken: int, arrays: Sequence[Any]) -> list[Any]:
            results = regions[taken](*(arrays[position] for position in positions[taken]))
            evidence = [results[count:] if each == taken else _no_faults(regions[each]) for each in (0, 1)]
            return results[:count] + evidence[0] + evidence[1]

        def function(*arrays: Any) -> Any:
            return lax.cond(_flag(arrays[0]), lambda: side(0, arrays), lambda: side(1, arrays))

        masks = zip(regions[0].reach[:count], regions[1].reach)
        reach = [_moved(a, positions[0]) | _moved(b, positions[1]) for a, b in masks] + [0] * len(checks)
        return write_back(apply_function("cond", function, inputs, reach, checks), written)

    def repeat(self, going: Tensor, path: _CapturedPath, again: Any, pairs: Sequence[Pair]) -> list[Tensor]:
        test = again if isinstance(again, Tensor) else as_tensor(bool(again))
        region = path.region([test, *path.results(pairs, 1), *path.written])
        moving = [None, *(pair.stand_in for pair in pairs), *path.written]
        index = {id(each): position for position, each in enumerate(moving)}
        read = path.capture.outside_tensors()
        fixed = [each for each in read if id(each) not in index]
        index |= {id(each): len(moving) + position for position, each in enumerate(fixed)}
        positions, count = [index[id(each)] for each in read], len(moving)
        keys = {index[id(each)] for each in path.capture.root.keys if id(each) in index}

        def body(constants: list[Any], carry: list[Any]) -> list[Any]:
            arrays, trips = carry[:count] + constants, carry[-1] + 1
            found = region(*((arrays[i] + trips) * _KEY_MULTIPLIER if i in keys else arrays[i] for i in positions))
            return [_flag(found[0]), *found[1:count], *map(jnp.minimum, carry[count:-1], found[count:]), trips]

        def function(*arrays: Any) -> Any:
            start = [_flag(arrays[0]), *arrays[1:count], *_no_faults(region), jnp.zeros((), dtypes.INT64)]
            return while_loop(lambda constants, carry: carry[0], body, list(arrays[count:]), start)[:-1]

        reach = [_moved(mask, positions) | (1 << i if i else 0) for i, mask in enumerate(region.reach[:count])]
        for _ in range(count):  # a gradient can pass through each variable in turn
            reach = [
                functools.reduce(operator.or_, (reach[i] for i in range(count) if mask >> i & 1), mask)
                for mask in reach
            ]
        inputs = [going, *(_coerced(pair.first, pair.kind) for pair in pairs), *path.written, *fixed]
        reach = [mask if state.grad_enabled else 0 for mask in reach] + [0] * len(region.checks)
        return write_back(apply_function("while", function, inputs, reach, region.checks)[1:], path.written)
