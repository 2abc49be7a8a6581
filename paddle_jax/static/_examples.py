"""Finds the types of a call's results by making the very same call on examples.

Every Variable has a shape in each of two imagined runs, and sizes that differ between them are unknown. Examples
hold no data, unless it is small and certain, as that of `paddle.shape(x)` is.
"""

from __future__ import annotations

import itertools
import math
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._core import dtypes
from .._core.dispatch import staging
from .._core.ir.kernel import Kernel
from .._core.ir.plan import Graph
from .._core.ir.value import Shape, Value
from .._core.runtime import scheduler
from .._core.runtime.recording import Recording
from .._core.runtime.tape import Tape, state
from .._core.tensor import GradNode, Tensor, wrap
from ._program import Items, leaves, transformed, variables_in
from ._variable import Variable

# Sizes with many divisors, so that reshapes and strided layers come out even.
SIZES = (96, 192)
# Known values have a third example, for which every unknown size is 1.
_SMALL_RUN = 2
_MORE_DIVISORS = (3360, 6720)
_KNOWN_ELEMENTS = 64
_FILLED_ELEMENTS = 1 << 21
_MOST_GUESSES = 48
# These select rows although they read only integers; made-up graphs all give results of one length.
_SELECT_ROWS = {
    "graph_khop_sampler", "reindex_graph", "reindex_heter_graph", "sample_neighbors", "weighted_sample_neighbors",
}  # fmt: skip
# These read their input, but keep its shape.
_KEEP_SHAPE = ("binomial", "poisson", "standard_gamma")


class _NeedsValues(BaseException):
    """The call read an example, so the shape of a result may depend on data."""


class _Absent(NamedTuple):
    """The producer of an example that has no data."""

    is_float_array: bool

    def flush(self) -> None:
        raise _NeedsValues(self.is_float_array)


class _Sketch(Tape):
    """A tape that keeps no op and gives only the types of results."""

    def __init__(self) -> None:
        self.recording, self.lock = Recording(), threading.RLock()

    def blank(self, shape: Shape, dtype: np.dtype) -> Value:
        value = Value.__new__(Value)
        value.data, value.shape, value.dtype, value.slot = None, shape, dtype, 0
        value.producer = _Absent(dtype in dtypes.FLOATS and math.prod(shape) > 1)
        return value

    def record(self, kernel: Kernel, inputs: Sequence[Value], training: bool = False) -> list[Value]:
        is_small = all(math.prod(each.shape) <= _KNOWN_ELEMENTS for each in kernel.outputs)
        if not is_small or any(each.data is None for each in inputs):
            return [self.blank(each.shape, each.dtype) for each in kernel.outputs]
        graph = Graph.of(kernel)
        return [Value(np.asarray(each)) for each in scheduler.Job(graph).interpret([v.data for v in inputs])]

    def flush(self) -> None:
        raise _NeedsValues(False)


class Finding(NamedTuple):
    """The type of a result, or of an argument after a write."""

    shape: Shape
    dtype: np.dtype
    stop: bool
    examples: Sequence[Shape] | None
    known: Sequence[np.ndarray] | None
    # The argument that it is, or shares memory with.
    source: Variable | None
    is_source: bool


class Outcome(NamedTuple):
    # The result for the first examples, and a Finding for each of its leaves that is a tensor.
    result: Any
    findings: list[Finding | None]
    written: list[tuple[Variable, Finding]]


class _Trial(NamedTuple):
    result: Any
    # The tensors in the result, then the arguments.
    tensors: list[Tensor]
    written: list[int]
    is_certain: bool


def example_shapes(variable: Variable) -> Sequence[Shape]:
    return variable._examples or [_filled(variable._sizes, size) for size in SIZES]


def _filled(sizes: Shape, size: int) -> Shape:
    return tuple(size if each < 0 else each for each in sizes)


def _varies(variable: Variable) -> bool:
    return variable._known is not None and any(
        not np.array_equal(variable._known[0], each) for each in variable._known
    )


_FILLINGS: list[Callable[[np.ndarray, int], np.ndarray]] = [
    lambda counting, position: np.ones_like(counting),
    lambda counting, position: counting % 3 + 2 + position,
    lambda counting, position: np.zeros_like(counting),
]


def _spread(sizes: Sequence[int], counts: Sequence[int]) -> Callable[[np.ndarray, int], np.ndarray]:
    """A filling that deals out `sizes` to the inputs, as many to each as `counts` says. The others get zeros."""
    starts = [0, *itertools.accumulate(counts)]
    return lambda counting, at: np.array(sizes[starts[at] : starts[at + 1]]) if counts[at] else 0 * counting


class _Call:
    def __init__(self, function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> None:
        self.function, self.arguments = function, (list(args), kwargs)
        self.inputs = variables_in(self.arguments)
        self.is_open = any(-1 in each._sizes or _varies(each) or each._is_items for each in self.inputs)

    def attempt(self, run: int, shapes: Sequence[Shape], least: bool = False, filling: Any = None) -> _Trial:
        """Make the call. With `least`, values that vary with sizes are 1; with `filling`, examples have data."""
        tape = _Sketch() if filling is None else Tape()
        examples: dict[int, Any] = {}
        for position, (variable, shape) in enumerate(zip(self.inputs, shapes)):
            known = None if variable._known is None else variable._known[run]
            if least and variable._known is not None:
                known = np.where(np.equal(*variable._known[:2]), known, np.ones_like(known))  # type: ignore[arg-type]
            if variable._is_number:
                examples[id(variable)] = (*SIZES, 1)[run] if known is None else np.asarray(known).item()
                continue
            if known is not None and known.shape == shape:
                value = Value(known.copy())
            elif isinstance(tape, _Sketch):
                value = tape.blank(shape, variable._kind)
            else:
                data = filling(np.arange(math.prod(shape)), position)
                value = Value(data.astype(variable._kind).reshape(shape))
            tensor = examples[id(variable)] = wrap(value)
            if not variable._stop and variable._kind in dtypes.INEXACT:
                tensor._edge, tensor._stop = (GradNode(), 0), False
        given = [each if isinstance(each, Tensor) else wrap(Value(np.asarray(each))) for each in examples.values()]
        storages, draws = [each._storage for each in given], list[None]()
        examples |= {id(each): Items([examples[id(each)]] * (2 + run)) for each in self.inputs if each._is_items}
        args, kwargs = transformed(lambda leaf: examples.get(id(leaf), leaf), self.arguments)
        own, state.tape = state.tape, tape
        try:
            with staging.suspended(lambda: draws.append(None) or len(draws)):  # type: ignore[func-returns-value]
                result = self.function(*args, **kwargs)
                tensors = [each for each in leaves(result) if isinstance(each, Tensor)] + given
                for each in tensors:
                    each._refresh()
        finally:
            state.tape = own
        written = [
            position
            for position, (each, storage) in enumerate(zip(given, storages))
            if each._storage is not storage or storage.changed_at or each._view is not None
        ]
        return _Trial(result, tensors, written, not draws and filling is None)

    def _guesses(self) -> Iterator[list[list[Shape]]]:
        """Shapes for both runs, the likeliest first."""
        usual = [[example_shapes(each)[run] for each in self.inputs] for run in (0, 1)]
        args, kwargs = self.arguments
        if self.is_open and self.function.__name__ in (
            "squeeze",
            "squeeze_",
        ):  # an axis that is named is meant to be 1
            own, named = self.inputs[0]._sizes, leaves([args[1:], kwargs])
            ones = {axis % len(own) for axis in named if type(axis) is int and own}
            for shapes in usual:
                shapes[0] = tuple(1 if i in ones and own[i] < 0 else size for i, size in enumerate(shapes[0]))
        yield usual
        sizes = [each._sizes for each in self.inputs]
        if not any(-1 in shape for shape in sizes):
            return

        def pinned(choose: Callable[[int, int], int | None]) -> list[list[Shape]]:
            return [
                [
                    tuple(size if size >= 0 else choose(i, axis) or free for axis, size in enumerate(shape))
                    for i, shape in enumerate(sizes)
                ]
                for free in SIZES
            ]

        def facing(i: int, axis: int) -> int:
            back = axis - len(sizes[i])
            return next((shape[back] for shape in sizes if len(shape) >= -back and shape[back] > 1), 0)

        yield pinned(lambda i, axis: None)
        for free in range(max(map(len, sizes))):  # one axis may be free to differ, as that of `concat` is
            yield pinned(lambda i, axis, free=free: 0 if axis == free else facing(i, axis))  # type: ignore[misc]
        yield pinned(facing)
        yield pinned(
            lambda i, axis: next((each[axis] for each in sizes if len(each) > axis and each[axis] > 1), 0)
        )
        for given in (*args, *kwargs.values()):  # a shape among the arguments may say what the sizes are
            if isinstance(given, list | tuple) and all(type(each) is int for each in given):
                yield pinned(lambda i, axis, to=given: max(to[axis], 0) if axis < len(to) else 0)  # type: ignore[misc]
        yield [[_filled(shape, size) for shape in sizes] for size in _MORE_DIVISORS]
        numbers = [each for each in leaves(self.arguments) if type(each) is int and each > 0]
        quotients = [math.prod(numbers) // (abs(math.prod(shape)) or 1) for shape in sizes]
        hints = [*quotients, *(size for shape in sizes for size in shape), sum(numbers), *numbers, 1]
        places = [(i, axis) for i, shape in enumerate(sizes) for axis, size in enumerate(shape) if size < 0]
        for hint in dict.fromkeys(each for each in hints if each > 0):
            for place in reversed(places):
                yield pinned(lambda *at, place=place, hint=hint: hint if at == place else None)  # type: ignore[misc]
            yield pinned(lambda *at, hint=hint: hint)  # type: ignore[misc]

    def _least(self, run: int) -> _Trial | None:
        try:
            return self.attempt(run, [_filled(each._sizes, 1) for each in self.inputs], least=run != _SMALL_RUN)
        except Exception:
            return None

    def sketched(self) -> Outcome:
        first = None
        for shapes in itertools.islice(self._guesses(), _MOST_GUESSES):
            try:
                trials = [self.attempt(run, shapes[run]) for run in range(1 + self.is_open)]
            except Exception as error:
                first = first or error
                continue
            # Large examples would not show that a slice is cut short, or that `min(size, 2)` varies.
            is_suspect = (
                any(word in self.function.__name__ for word in ("getitem", "slice"))
                or any(map(_varies, self.inputs))
                or any(each._unwatched_value().data is not None for each in trials[0].tensors[: -len(self.inputs)])
            )
            probe = self._least(_SMALL_RUN) if self.is_open and is_suspect else None
            return self._outcome(trials, [] if probe is None else [probe])
        if self.is_open and (trial := self._least(0)):
            return self._outcome([trial], [], lambda axis, size: size == 1)
        assert first is not None
        if self.is_open:
            first.add_note(f"Unknown sizes were taken as {SIZES[0]} for this check, and no other size fitted.")
        raise first

    def _shape_fillings(self) -> Iterator[Callable[[np.ndarray, int], np.ndarray]]:
        """For integer inputs that make up a shape, which must fit another input: -1 and ones, or that one's."""
        counts = [
            abs(math.prod(each._sizes)) if len(each._sizes) < 2 and each._kind in dtypes.INTEGERS and at else 0
            for at, each in enumerate(self.inputs)
        ]
        ones = (1,) * sum(counts)
        yield _spread((-1, *ones), counts)
        for each in self.inputs:
            yield _spread((*ones, *each._sizes)[len(each._sizes) :], counts)

    def _is_stated(self, axis: int, size: int) -> bool:
        """Whether an argument that mixes numbers and Variables has this very size in this place."""
        lists = [
            each for each in (*self.arguments[0], *self.arguments[1].values()) if isinstance(each, list | tuple)
        ]
        return any(
            len(each) > axis and type(each[axis]) is int and each[axis] == size
            for each in lists
            if variables_in(each)
        )

    def computed(self, selects_rows: bool) -> Outcome:
        """Run the call on data. A few fillings cannot show how many boxes survive, say; hence `selects_rows`."""
        trials, first = list[_Trial](), None
        for index, filling in enumerate([*_FILLINGS, *self._shape_fillings()]):
            if index >= len(_FILLINGS) and trials:
                break
            shapes = [example_shapes(each)[index % 2] for each in self.inputs]
            if any(math.prod(shape) > _FILLED_ELEMENTS for shape in shapes):
                shapes = [_filled(each._sizes, 8 + 4 * (index % 2)) for each in self.inputs]
            try:
                trials.append(self.attempt(index % 2, shapes, filling=filling))
            except Exception as error:
                first = first or error
        if not trials:
            assert first is not None
            first.add_note("The result's shape depends on values, and none of the values tried for it fitted.")
            raise first
        name = self.function.__name__
        selects_rows = name in _SELECT_ROWS or (selects_rows and name not in _KEEP_SHAPE)

        def is_doubtful(axis: int, size: int) -> bool:
            return (len(trials) == 1 and not self._is_stated(axis, size)) or (selects_rows and not axis)

        return self._outcome(trials[:1], trials[1:], is_doubtful)

    def _outcome(self, trials: list[_Trial], probes: list[_Trial], is_doubtful: Any = None) -> Outcome:
        main, last = trials[0], trials[-1]
        ranks = [each.ndim for each in main.tensors]
        if [each.ndim for each in last.tensors] != ranks:
            raise ValueError(
                f"(InvalidArgument) {self.function.__name__}: the number or rank of its results depends on a size "
                "that is unknown (-1). Give that axis a fixed size."
            )
        others = [each for each in (last, *probes) if [t.ndim for t in each.tensors] == ranks]
        count = len(ranks) - len(self.inputs)

        def finding(index: int) -> Finding:
            tensor = main.tensors[index]
            values = [trial.tensors[index]._unwatched_value() for trial in (main, last)]
            shape = tuple(
                -1
                if (is_doubtful and index < count and is_doubtful(axis, size))
                or any(t.tensors[index].shape[axis] != size for t in others)
                else size
                for axis, size in enumerate(values[0].shape)
            )
            # An unknown size must differ between the examples, or the next op would take it for a fixed one.
            tied = [size < 0 and a == b for size, a, b in zip(shape, values[0].shape, values[1].shape)]
            examples = [
                tuple(free if t else size for t, size in zip(tied, v.shape)) for v, free in zip(values, SIZES)
            ]
            small = others[-1].tensors[index]._unwatched_value()
            small = values[0] if small.data is None else small
            is_known = main.is_certain and not any(tied)
            is_known = is_known and all(
                v.data is not None and math.prod(v.shape) <= _KNOWN_ELEMENTS for v in values
            )
            pairs = [
                pair for pair in zip(self.inputs, main.tensors[count:]) if pair[1]._storage is tensor._storage
            ]
            source, example = next(
                (pair for pair in pairs if pair[1] is tensor), pairs[0] if pairs else (None, None)
            )
            return Finding(
                shape,
                values[0].dtype,
                tensor._stop,
                examples,
                [np.array(each.data) for each in (*values, small)] if is_known else None,
                source,
                example is tensor,
            )

        counter = itertools.count()
        findings = [finding(next(counter)) if isinstance(each, Tensor) else None for each in leaves(main.result)]
        return Outcome(main.result, findings, [(self.inputs[i], finding(count + i)) for i in main.written])


def infer(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> Outcome:
    """What `function` returns and writes, for arguments that hold Variables. If it must fail, it fails now."""
    call = _Call(function, args, kwargs)
    try:
        return call.sketched()
    except _NeedsValues as read:
        (is_float_array,) = read.args
    return call.computed(is_float_array)
