"""Programs that serve many sizes: each is compiled for round lengths, and told the true ones when it runs."""

from __future__ import annotations

import functools
import operator
import warnings
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

import jax
import numpy as np

from ...base import interrupts
from ...base.cache import Cache
from ...ir import cost
from ...ir.blank import Numbers, filler
from ...ir.dim import Dim, size_p
from ...ir.outline import General
from ...ir.padded import Padded
from ...ir.plan import Graph, Plan
from ...ir.routine import Instruction, Routine, from_jaxpr
from ...ir.value import ArrayType, Shape
from ...passes.padding import Masked
from ..protocol import Build
from . import executable, resizing
from .executable import Executable

Call: TypeAlias = Callable[[Sequence[Any]], tuple[list[Any], Any]]

# Two sizes are often a batch and the last, shorter one. Those get programs of their own.
_FEWEST_SIZES, _MOST_SAMPLES, _MOST_TRACES, _MOST_BUCKETS = 3, 8, 16, 32
# Estimates: how much faster than NumPy an accelerator is, and Python's seconds to fit one op to a shared program.
_SPEEDUP, _FITTING_SECONDS = 200, 1e-5
# A first bucket is generous, so that few others are needed: it may double the work, and add this much of NumPy's.
_SPARE_SECONDS, _SHORTEST_GENEROUS = 1.0, 64


def capacity(size: int) -> int:
    """The next of four lengths in each octave."""
    step = 1 << max(0, (size - 1).bit_length() - 3)
    return -(-size // step) * step


class Request(NamedTuple):
    """A graph that is about to run, and what compiling it takes."""

    graph: Graph
    numbers: Numbers
    unshared: Callable[[], Collection[int]]
    build: Build
    price: float
    fits: Callable[[int], bool]
    device: jax.Device


class _Bucket(NamedTuple):
    program: Executable
    values: Numbers
    lengths: Sequence[int]
    # By leaf, the shapes in which it takes those that vary. Its last leaves are what `given` computes.
    shapes: dict[int, Shape]
    given: Sequence[Callable[[Numbers], np.ndarray]]


def _given(instruction: Instruction, positions: dict[Dim, int]) -> Callable[[Numbers], np.ndarray]:
    fill, dtype = filler(instruction.params, positions), instruction.results[0].dtype
    assert fill is not None

    def computed(values: Numbers) -> np.ndarray:
        params = fill(values)
        is_size = instruction.primitive is size_p
        return np.asarray(params["size"] if is_size else params["function"](*params["arguments"]), dtype)

    return computed


@functools.lru_cache(maxsize=256)
def _resizing(dtype: np.dtype, old: Shape, new: Shape) -> Routine:
    with jax.enable_x64(True):
        return from_jaxpr(jax.make_jaxpr(lambda x: resizing.resized(x, new))(jax.ShapeDtypeStruct(old, dtype)))


class _Trace(General):
    """With its buckets."""

    def prepared(self, graph: Graph) -> set[int] | None:
        def examine(plan: Plan) -> Collection[Dim]:
            self._masked = Masked(plan.routine, self.positions)
            return self._masked.lengths

        if (needed := self.trace(graph, examine)) is None:
            total = cost.of_routine(self.plan.routine)
            self._cost = filler(total, self.positions) or (lambda _: total)
            self._shapes = [filler(each.shape, self.positions) for each in self.outputs]
            self.buckets: list[_Bucket] = []
            self._wasted: Cache[Numbers, float] = Cache(1024)
            # The least work whose program has not fitted the device.
            self._too_much = np.inf
        return needed

    def seconds(self, values: Numbers) -> float:
        return self._cost(values).seconds  # type: ignore[no-any-return]

    def _wishes(self, values: Numbers, rounded: Callable[[int], int]) -> dict[int, int]:
        return {index: rounded(values[index] + reach) - reach for index, reach in self.reaches.items()}

    def covering(self, values: Numbers) -> _Bucket | None:
        lengths = self.lengths(values)
        found = (each for each in self.buckets if all(map(operator.le, lengths, each.lengths)))
        return min(found, key=lambda each: self.seconds(each.values), default=None)

    def bucket(self, values: Numbers, request: Request) -> _Bucket | None:
        """One that covers `values`. A close one is compiled once the padding in others has cost as much."""
        found, close = self.covering(values), self._wishes(values, capacity)
        seconds, wishes = self.seconds(key := self.completed(values, close)), [close]
        if found is None:
            wide = self._wishes(values, lambda size: 1 << (size - 1).bit_length())
            earlier = self.buckets[-1].values if self.buckets else values
            wider = {index: max(wish, earlier[index]) for index, wish in wide.items()}
            widest = {i: max(wish, _SHORTEST_GENEROUS - self.reaches[i]) for i, wish in wider.items()}
            most = 2 * seconds + _SPARE_SECONDS
            wishes[:0] = [x for x in (widest, wider, wide) if self.seconds(self.completed(values, x)) <= most][:1]
        else:
            wasted = self._wasted[key] = (self._wasted.get(key) or 0) + self.seconds(found.values) - seconds
            if wasted < request.price * _SPEEDUP or len(self.buckets) >= _MOST_BUCKETS:
                return found
            self._wasted[key] = -np.inf
        for padded in dict.fromkeys(self.grown(values, each) for each in wishes):
            if self.seconds(padded) < self._too_much:
                made = self._compiled(padded, request)
                if request.fits(made.program.footprint):
                    self.buckets.append(made)
                    return made
                self._too_much = self.seconds(padded)
        return found

    def _compiled(self, values: Numbers, request: Request) -> _Bucket:
        body, given = self._masked.padded(values)
        graph, routine = request.graph, Routine()
        first = -min((slot for node in graph.nodes for slot in node[1:] if slot < 0), default=0)
        leaves = [*self.plan.leaves, *range(first, first + len(given))]
        kinds = [*self.plan.types, *(ArrayType(x.results[0].shape, x.results[0].dtype) for x in given)]

        def shapes(kind: ArrayType) -> tuple[Shape, Shape]:
            """As it is computed, and as it is stored; the latter fits the next program more often."""
            computed = fill(values) if (fill := filler(kind.shape, self.positions)) else kind.shape
            return computed, tuple(capacity(n) if type(x) is Dim else n for x, n in zip(kind.shape, computed))

        def resized(variable: int, kind: ArrayType, order: int) -> int:
            old, new = shapes(kind)[::order]
            return variable if old == new else routine.append(_resizing(kind.dtype, old, new), [variable])[0]

        routine.inputs = routine.new_variables(len(kinds))
        results = routine.append(body, [resized(*each, -1) for each in zip(routine.inputs, kinds)])
        routine.outputs = [resized(*each, 1) for each in zip(results, self.outputs)]
        stored = [kind._replace(shape=shapes(kind)[1]) for kind in kinds]
        varying = {leaf: x.shape for leaf, x, kind in zip(leaves, stored, kinds) if Dim in map(type, kind.shape)}
        sizes = [leaf for leaf, kind in zip(leaves, kinds) if leaf >= first and not kind.shape]
        arguments = graph._replace(scalars=(*graph.scalars, *sizes)), Plan(routine, leaves, stored)
        unshared = set(request.unshared()) - varying.keys()
        program = request.build(lambda: executable.build(*arguments, unshared, request.device, None))
        computed = [_given(each, self.positions) for each in given]
        return _Bucket(program, values, self.lengths(values), varying, computed)

    def call(self, bucket: _Bucket, values: Numbers, leaves: Sequence[Any]) -> tuple[list[Any], Any]:
        arguments = resizing.fitted([*leaves, *(each(values) for each in bucket.given)], bucket.shapes)
        results, token = bucket.program(arguments)
        shapes = [fill and fill(values) for fill in self._shapes]
        return [x if own in (None, x.shape) else Padded(x, own) for x, own in zip(results, shapes)], token


class Family:
    """The graphs of one outline."""

    def __init__(self) -> None:
        self._samples: list[Numbers] = []
        self._traces: list[_Trace] = []
        # The positions of numbers that a trace needs, or of lengths that cannot be padded.
        self._pinned: set[int] = set()
        self._latest: tuple[Numbers, float] = (), 0.0

    def _known(self, numbers: Numbers) -> tuple[_Trace, Numbers] | None:
        return next(((x, values) for x in self._traces if (values := x.values(numbers)) is not None), None)

    def note(self, numbers: Numbers) -> bool:
        """Returns whether a program for these numbers is at hand."""
        if numbers not in self._samples:
            self._samples = [*self._samples[: _MOST_SAMPLES - 1], numbers]
        known = self._known(numbers)
        return known is not None and known[0].covering(known[1]) is not None

    def _traced(self, request: Request, is_needed: bool) -> tuple[_Trace, Numbers] | None:
        samples = self._samples if len(self._samples) >= _FEWEST_SIZES else ()
        while (trace := _Trace(request.numbers, samples, self._pinned)).positions or is_needed:
            needed = trace.prepared(request.graph)
            if needed is None and (values := trace.values(request.numbers)) is not None:
                self._traces = [trace, *self._traces[: _MOST_TRACES - 1]]
                return trace, values
            if not needed:
                break
            self._pinned |= needed
        return None

    def program(self, request: Request, is_needed: bool) -> tuple[Executable, Call] | None:
        """A program, with the leaves that it takes unpadded, and the way to call it.

        None if one for just these sizes is better, unless one `is_needed`.
        """
        known = self._known(request.numbers) or self._traced(request, is_needed)
        if known is None:
            return None
        trace, values = known
        try:
            bucket = trace.bucket(values, request)
        except Exception as error:
            if interrupts.is_intrusion(error):
                raise
            warnings.warn(
                f"XLA could not compile a step for padded sizes, so each gets its own: {error}", stacklevel=2
            )
            self._traces, self._pinned = [], set(range(len(request.numbers)))
            return None
        if bucket is None:
            return None
        waste = (trace.seconds(bucket.values) - trace.seconds(values)) / _SPEEDUP
        waste += _FITTING_SECONDS * len(request.graph.nodes) + self._latest[1] * (
            self._latest[0] == request.numbers
        )
        self._latest = request.numbers, waste
        if waste > request.price and not is_needed:  # the sizes have stopped changing
            return None
        whole = [leaf for leaf in trace.plan.leaves if leaf not in bucket.shapes]
        return bucket.program._replace(leaves=whole), functools.partial(trace.call, bucket, values)
