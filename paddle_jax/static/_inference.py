"""Finds the types of a call's results by making the very same call on tensors that have types and no data.

Their unknown sizes are `Dim`s, and a result's size is fixed only if `_cases.py` proves it. A call that needs
numbers or data is made with stand-ins, which tell the ranks and dtypes of its results and nothing else.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import itertools
import math
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .._core import dtypes, place
from .._core.access import is_stopped, set_history, set_stopped, storage_of, unwatched_value, view_of
from .._core.base import flags
from .._core.base.cache import Cache
from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.dispatch.registry import meant
from .._core.ir import dim
from .._core.ir.dim import Condition, Dim, Scope, Size, evaluate
from .._core.ir.kernel import Kernel
from .._core.ir.plan import Graph
from .._core.ir.value import Value
from .._core.runtime import scheduler
from .._core.runtime.recording import Recording
from .._core.runtime.tape import Tape, state
from .._core.tensor import GradNode, Tensor, wrap
from ._cases import Case, Facts, Failure, Values, explore, pinned, shared
from ._program import Block, Items, leaves, transformed, variables_in
from ._size_rules import CUTTERS, ON_SIZES, RESIZERS, RULES
from ._variable import Variable

_KNOWN_ELEMENTS, _LONGEST_SHAPE = 64, 9
# Parameters that take a number as data, never as a size.
_DATA = frozenset({"other", "value", "fill_value", "data", "x", "y", "min", "max", "scale", "bias"})
_STAND_INS, _LARGEST_STAND_IN = (12, 24, 4, 3, 2, 1), 1 << 12
# From 0, 1, 2, ... and the stand-in for sizes, to the elements of a tensor.
_FILLINGS: list[Callable[..., np.ndarray]] = [
    lambda counting, number: np.ones_like(counting),
    lambda counting, number: (counting == 0) * number,
    lambda counting, number: counting % 3 + 2,
    lambda counting, number: np.zeros_like(counting),
]


class _NeedsValuesError(Exception):
    """The call read a tensor, so the shape of a result may depend on data."""


class _Blank(Value):
    """A value without data. It may know its elements as sizes, which an op can read as a shape or a bound."""

    __slots__ = ("sizes",)

    def __init__(self, shape: Any, dtype: np.dtype, sizes: np.ndarray | None = None) -> None:
        self.data, self.shape, self.dtype, self.slot, self.sizes = None, shape, dtype, 0, sizes
        self.producer = self

    def flush(self) -> None:
        raise _NeedsValuesError

    def numpy(self) -> np.ndarray:
        return self.get() if self.sizes is None else self.sizes  # type: ignore[no-any-return]


def _is_small(shape: Sequence[Size], most: int = _KNOWN_ELEMENTS) -> bool:
    return all(type(each) is int for each in shape) and math.prod(shape) <= most


class _Sketch(Tape):
    """A tape that keeps no op and gives only the types of results, unless they are small and certain."""

    def __init__(self, is_open: bool) -> None:
        self.recording, self.lock, self._is_open = Recording(), threading.RLock(), is_open

    def record(self, kernel: Kernel, inputs: Sequence[Value], training: bool = False) -> list[Value]:
        is_small = not self._is_open and all(_is_small(each.shape) for each in kernel.outputs)
        if not is_small or any(each.data is None for each in inputs):
            return [_Blank(each.shape, each.dtype) for each in kernel.outputs]
        graph = Graph.of(kernel)
        return [Value(np.asarray(each)) for each in scheduler.Job(graph).interpret([v.data for v in inputs])]

    def flush(self) -> None:
        raise _NeedsValuesError


class Finding(NamedTuple):
    """The type of a result, or of an argument after a write. A size of None is a new unknown one."""

    shape: Sequence[Size | None]
    dtype: np.dtype
    stop: bool
    known: np.ndarray | None
    # The argument that it is, or shares memory with.
    source: Variable | None
    is_source: bool


class Outcome(NamedTuple):
    # The result of one run, and a Finding for each of its leaves that is a tensor.
    result: Any
    findings: list[Finding | None]
    written: list[tuple[Variable, Finding]]


class _Run(NamedTuple):
    result: Any
    # The tensors in the result, then the arguments.
    tensors: list[Tensor]
    written: list[int]
    is_certain: bool

    def ranks(self) -> list[int]:
        return [each.ndim for each in self.tensors]


# A deep model makes the same few calls again and again, and each case of each would be a trace.
_proofs: Cache[Hashable, tuple[list[Dim], list[tuple[Case, _Run]]]] = Cache(512)
_PLAIN = (Variable, bool, int, float, str, type(None), type(...), dtypes.dtype, np.dtype)


@functools.lru_cache(maxsize=1024)
def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def named(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    """The arguments under the names of their parameters."""
    names = _parameters(function)
    renamed = {key if key in names else meant(function, key, names) or key: each for key, each in kwargs.items()}
    return dict(zip(names, args)) | renamed


def data_in(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
    return leaves([each for name, each in named(function, args, kwargs).items() if name in _DATA])


def _object_array(elements: Any, shape: Any) -> np.ndarray:
    return np.fromiter(elements, object, len(elements)).reshape(shape)


class _Call:
    def __init__(self, function: Callable[..., Any], args: Sequence[Any], kwargs: Any, block: Block) -> None:
        self.function, self.name, self.block = function, function.__name__, block
        self.inputs = variables_in([args, kwargs])
        self._scope, self._symbols, self._stand_for = Scope(), dict[Dim, bool](), dict[Dim, Dim]()
        self._limits: Facts = ()
        self.shapes = {id(each): tuple(map(self._symbol, each._dims)) for each in self.inputs}
        self.arguments = list(args), kwargs
        if self.name == "getitem":  # a mask stands for the positions that it picks
            items = args[1] if type(args[1]) is tuple else (args[1],)
            self.arguments = [args[0], tuple(each for item in items for each in self._unmasked(item))], kwargs
        has_numbers = any(each._is_number for each in self.inputs)
        self._data = set(map(id, data_in(function, args, kwargs) if has_numbers else ()))
        self.elements = {id(each): self._elements(each) for each in self.inputs}

    def _symbol(self, size: Size | None, is_size: bool = True) -> Size:
        """One symbol for each expression. A number that may be of either sign gets one that stands for nothing."""
        if isinstance(size, Dim):
            if size in self._stand_for:
                return self._stand_for[size]
            low, high = dim.bounds(evaluate(size, {each: each + 1 for each in size.symbols()}))
            if high < 0:
                return -self._symbol(-size)
            size = size if is_size or low > 0 else None
        elif size is not None:
            return int(size)
        symbol = self._scope.symbol(least=0 if size is None else int(max(size.bounds()[0], 0)))
        self._symbols[symbol] = size is not None
        if size is not None:
            self._stand_for[size] = symbol
            self._limits += ((Condition(int(high) - symbol, ">="), True),) if math.isfinite(high) else ()
        return symbol

    def _unmasked(self, item: Any) -> list[Any]:
        if not isinstance(item, Variable) or item._kind != dtypes.BOOL or not item.ndim:
            return [item]
        positions = Variable(self.block, "positions", [-1], dtypes.INT64)
        self.inputs.append(positions)
        self.shapes[id(positions)] = (self._symbol(positions._dims[0]),)
        return [positions] * item.ndim

    def _known(self, variable: Variable) -> np.ndarray | None:
        """A loop may yet write to a tensor from outside it, and a view does not hear of a write to its root."""
        is_stale = variable.block is not self.block or (variable._root is not None and variable._root._is_written)
        return None if is_stale and not variable._is_number else variable._known

    def _elements(self, variable: Variable) -> np.ndarray | None:
        known, shape = self._known(variable), variable._dims
        if known is not None and known.dtype != object:
            return known
        if variable._kind not in dtypes.INTEGERS or len(shape) > 1 or not _is_small(shape, _LONGEST_SHAPE):
            return None
        given = [None] * math.prod(shape) if known is None else known.ravel()
        return _object_array([self._symbol(each, False) for each in given], shape)

    def _example(self, variable: Variable, sizes: Values, filling: Any) -> Any:
        shape = tuple(evaluate(each, sizes) for each in self.shapes[id(variable)])
        elements = self.elements[id(variable)]
        is_certain = elements is not None and elements.dtype != object
        if elements is not None and not is_certain:
            elements = _object_array([evaluate(each, sizes) for each in elements.ravel()], shape)
        if variable._is_number:
            return 1 if elements is None or id(variable) in self._data else elements.item()
        if is_certain:
            value = Value(elements.copy())  # type: ignore[union-attr]
        elif filling is None:
            is_pinned = elements is not None and not any(isinstance(each, Dim) for each in elements.flat)
            value = _Blank(shape, variable._kind, elements.astype(variable._kind) if is_pinned else elements)  # type: ignore[union-attr]
        else:
            data = filling(np.arange(math.prod(map(int, shape))))
            value = Value(data.astype(variable._kind).reshape(shape))
        tensor = wrap(value)
        if not is_stopped(variable) and variable._kind in dtypes.INEXACT:
            set_history(tensor, (GradNode(), 0))
            set_stopped(tensor, False)
        return tensor

    def run(self, sizes: Values, copies: int = 1, filling: Any = None) -> _Run:
        """Make the call, with `copies` of what a loop has appended. With a `filling`, tensors have data."""
        examples = {id(each): self._example(each, sizes, filling) for each in self.inputs}
        given = [
            each if isinstance(each, Tensor) else wrap(_Blank((), dtypes.INT64)) for each in examples.values()
        ]
        storages, draws = [storage_of(each) for each in given], list[None]()
        examples |= {id(each): Items([examples[id(each)]] * copies) for each in self.inputs if each._is_items}
        args, kwargs = transformed(lambda leaf: examples.get(id(leaf), leaf), self.arguments)
        is_open = any(each._is_number or -1 in each._sizes or each._is_items for each in self.inputs)
        own, state.tape = state.tape, _Sketch(is_open) if filling is None else Tape()
        try:
            with staging.suspended(lambda: draws.append(None) or len(draws)):  # type: ignore[func-returns-value]
                result = self.function(*args, **kwargs)
                tensors = [each for each in leaves(result) if isinstance(each, Tensor)] + given
                for each in tensors:
                    if unwatched_value(each).dtype == object:  # made of sizes that were read as data
                        raise _NeedsValuesError
        finally:
            state.tape = own
        written = [
            position
            for position, (each, storage) in enumerate(zip(given, storages))
            if storage_of(each) is not storage or storage.changed_at or view_of(each) is not None
        ]
        is_certain = all(each is None or each.dtype != object for each in self.elements.values())
        return _Run(result, tensors, written, is_certain and not (draws or is_open or filling))

    def _guess_of_rank(self) -> Callable[..., int] | None:
        """Which rank Paddle declares, where free sizes allow several. `_canonical.py` checks it if it matters."""
        if self.name not in ("squeeze", "squeeze_", "solve"):
            return None
        given = named(self.function, *self.arguments)
        if self.name != "solve":  # a free axis goes if it is named, and else stays
            return max if given.get("axis") in (None, [], ()) else min
        x, y = (getattr(given.get(name), "_sizes", None) for name in "xy")
        return None if x is None or not given.get("left", True) else min if y == x[:-1] else max

    def _form(self) -> Hashable | None:
        """All that decides the cases and their results, if that can be told. Symbols are named in order."""
        is_ours = getattr(self.function, "__module__", "").startswith("paddle_jax.")
        if not (is_ours and self._symbols) or current.top.policy is not None:
            return None
        if any(each._is_number or each._is_items or self.elements[id(each)] is not None for each in self.inputs):
            return None
        if not all(isinstance(each, _PLAIN) for each in leaves(self.arguments)):
            return None
        numbers = {id(each): number for number, each in enumerate(self.inputs)}
        arguments = transformed(
            lambda leaf: numbers[id(leaf)] if id(leaf) in numbers else repr(leaf), self.arguments
        )
        types = [(self.shapes[id(each)], each._kind, is_stopped(each)) for each in self.inputs]
        symbols = [(each.bounds(), is_size) for each, is_size in self._symbols.items()]
        modes = dtypes.default_float(), state.grad_enabled, flags.token(), place.platform()
        return self.function, repr((arguments, types, symbols, self._limits)), modes

    def _explored(self) -> tuple[list[Dim], list[tuple[Case, _Run]]] | Failure:
        """The cases that the call accepts, and the symbols that they speak of."""
        found: list[tuple[Case, _Run]] = []
        failures: list[tuple[int, Failure]] = []
        for copies in range(1, 2 + any(each._is_items for each in self.inputs)):
            for case, run in explore(functools.partial(self.run, copies=copies), self._symbols, self._limits):
                if not isinstance(run, Failure):
                    found.append((case, run))
                elif run.is_opaque:
                    return run
                else:
                    failures.append((len(case.values), run))
        return (list(self._symbols), found) if found else max(failures, key=lambda each: each[0])[1]

    def proved(self) -> Outcome | Failure:
        form = self._form()
        explored = _proofs.get(form) or self._explored()
        if isinstance(explored, Failure):
            return explored
        if form is not None:
            _proofs[form] = explored
        twins, found = dict(zip(self._symbols, explored[0])), explored[1]
        if (guess := self._guess_of_rank()) is not None:
            rank = guess(run.tensors[0].ndim for _, run in found)
            found = [each for each in found if each[1].tensors[0].ndim == rank]
        cases, runs = zip(*found)
        meanings = {twins[symbol]: size for size, symbol in self._stand_for.items()}

        def size_of(index: int, axis: int) -> Size | None:
            size = shared(cases, [unwatched_value(each.tensors[index]).shape[axis] for each in runs])
            return evaluate(size, meanings) if size is not None and dim.symbols(size) <= meanings.keys() else None

        return self._outcome(runs, size_of)

    def _stood_in(self, number: int, failures: list[Exception], is_uniform: bool = True) -> _Run | None:
        """A run with `number` for every unknown size, or else only for those that the call needs to know."""
        facts = pinned(self._symbols if is_uniform else (), number)
        for filling in (None, *_FILLINGS):
            may_read = any(isinstance(each, _NeedsValuesError) for each in failures)
            if filling is not None and not may_read and all(self._symbols.values()):
                break
            run = functools.partial(self.run, filling=filling and functools.partial(filling, number=number))
            for case, found in explore(run, self._symbols, facts, number):
                if not isinstance(found, Failure):
                    return found  # type: ignore[no-any-return]
                failures.append(found.error)
                if isinstance(found.error, _NeedsValuesError):  # these sizes have passed the call's checks
                    facts = case.facts
        return None

    def outlined(self, failure: Failure) -> Outcome:
        """Ranks and dtypes from stand-ins. A size is unknown unless a rule gives it."""
        failures: list[Exception] = []
        given = named(self.function, *self.arguments)
        if self.name.endswith("d_transpose") and failure.is_opaque:
            self.arguments = [], given | {"output_size": None}
        stated = [each for each in leaves([self.arguments, list(self.shapes.values())]) if type(each) is int]
        numbers = [*dict.fromkeys([*_STAND_INS, *(each for each in stated if 0 < each < _LARGEST_STAND_IN)])]
        runs = (self._stood_in(each, failures) for each in numbers if failure.is_opaque or self._symbols)
        found = list(itertools.islice(filter(None, runs), 2 if self._symbols and self.name not in RULES else 1))
        if not found and failure.is_opaque and self._symbols:
            runs = (self._stood_in(each, failures, is_uniform=False) for each in (numbers[0], 1))
            found = list(itertools.islice(filter(None, runs), 1))
        if not found:
            errors = (each for each in failures if failure.is_opaque and not isinstance(each, _NeedsValuesError))
            raise next(errors, failure.error)
        if any(each in self.name for each in CUTTERS) and any(-1 in each._sizes for each in self.inputs):
            found.append(found[0]._replace(tensors=[]))
        main, rule = found[0], RULES.get(self.name)
        count = len(main.tensors) - len(self.inputs)
        given = {
            name: each if name in ("x", "arr", "values", "data") else transformed(self._listed, each)
            for name, each in given.items()
        }

        def size_of(index: int, axis: int) -> Size | None:
            tensor = main.tensors[index]
            for variable, each in zip(self.inputs, main.tensors[count:]):
                is_reshaped = view_of(each) is not None or self.name in ("assign", "set_") or "out" in given
                if each is tensor and not is_reshaped and variable.ndim == tensor.ndim:
                    return variable._dims[axis]
            return None if rule is None else rule(given, unwatched_value(tensor).shape)[axis]

        return self._outcome([each._replace(is_certain=False) for each in found], size_of)

    def _listed(self, leaf: Any) -> Any:
        if not isinstance(leaf, Variable) or leaf._kind not in dtypes.INTEGERS or not _is_small(leaf._dims):
            return leaf
        known = self._known(leaf)
        return np.full(leaf._sizes, ...).tolist() if known is None else known.tolist()

    def _followed(self, value: Value) -> np.ndarray | None:
        """The elements of a result that is made of sizes."""
        args, kwargs = self.arguments[0], self.arguments[1]
        if self.name not in ON_SIZES or value.dtype not in (dtypes.INT32, dtypes.INT64) or len(value.shape) > 1:
            return None
        if self.name not in ("shape", "numel"):
            known = {id(each): self._known(each) for each in self.inputs}
            if any(each is None or each.dtype.kind not in "iO" for each in known.values()):
                return None
            args = transformed(lambda n: known[id(n)].astype(object) if id(n) in known else n, args)  # type: ignore[union-attr]
        with contextlib.suppress(TypeError, ValueError, IndexError, ZeroDivisionError):  # not a plain form
            found = _object_array(np.array(ON_SIZES[self.name](*args), object).ravel(), value.shape)
            if all(isinstance(each, int | Dim) for each in found.flat) and not kwargs.keys() - {"dtype", "axis"}:
                return found if any(isinstance(each, Dim) for each in found.flat) else found.astype(value.dtype)
        return None

    def _outcome(self, runs: Sequence[_Run], size_of: Callable[[int, int], Size | None]) -> Outcome:
        main = runs[0]
        plain = [each for each in leaves(main.result) if isinstance(each, Dim)]
        if plain or any(each.ranks() != main.ranks() for each in runs):
            raise ValueError(
                f"(InvalidArgument) {self.name}: the number or rank of its results depends on a size that is "
                "unknown (-1). Give that axis a fixed size."
            )
        count = len(main.tensors) - len(self.inputs)

        def finding(index: int) -> Finding:
            tensor = main.tensors[index]
            value, shape = unwatched_value(tensor), [size_of(index, axis) for axis in range(tensor.ndim)]
            known = None
            if _is_small(shape):  # type: ignore[arg-type]
                is_known = main.is_certain and value.data is not None
                known = np.array(value.data) if is_known else None if main.written else self._followed(value)
            owners = [at for at, each in enumerate(main.tensors[count:]) if storage_of(each) is storage_of(tensor)]
            same = [at for at in owners if main.tensors[count + at] is tensor]
            source = self.inputs[(same or owners)[0]] if owners else None
            return Finding(shape, value.dtype, is_stopped(tensor), known, source, bool(same))

        counter = itertools.count()
        findings = [finding(next(counter)) if isinstance(each, Tensor) else None for each in leaves(main.result)]
        return Outcome(main.result, findings, [(self.inputs[i], finding(count + i)) for i in main.written])


def infer(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any], block: Block) -> Outcome:
    """What `function` returns and writes, for arguments that hold Variables. If it must fail, it fails now."""
    call = _Call(function, args, kwargs, block)
    is_ruled = call._symbols and any(each in call.name for each in RESIZERS)
    found = Failure(ValueError(f"{call.name} fits no size."), True) if is_ruled else call.proved()
    return found if isinstance(found, Outcome) else call.outlined(found)
