"""Branches and loops of a Program. They hold nested blocks, and a run reads the condition to choose."""

from __future__ import annotations

import builtins
import contextlib
import traceback
from collections.abc import Callable, Sequence
from types import CellType, FunctionType
from typing import Any

import jax
import numpy as np

from .. import ops
from .._core import dtypes
from .._core.base.callers import PACKAGE
from .._core.tensor import Tensor
from .._core.tracing.region import Untraceable
from .._nests import mapped
from ..jit._control_flow import Variables
from ..jit._runtime import Cells
from ..jit._structures import UNDEFINED, is_data, merged
from ._catalog import register
from ._program import Block, Items, leaves
from ._stager import Stager
from ._variable import UnknownSize, Variable

Body = Callable[..., list[Any]]

_ATTEMPTS_AT_LOOP_TYPES = 4
_ERRORS = {name: kind for name, kind in vars(builtins).items() if name.endswith("Error") and "Unicode" not in name}


@register("cond")
def _cond(predicate: Any, if_true: Body, if_false: Body) -> list[Any]:
    return if_true() if predicate else if_false()


@register("while")
def _while(going: Any, body: Body, carried: Sequence[Any]) -> Sequence[Any]:
    while going:
        going, *carried = body(*carried)
    return carried


@register("appended")
def _appended(earlier: Items | None, tensors: list[Any]) -> Items:
    return Items([*(earlier.tensors if earlier else ()), *tensors])


@register("require", effect=True)
def _require(condition: Any, expected: bool, error: str, message: str) -> None:
    if bool(condition) != expected:
        raise _ERRORS.get(error, RuntimeError)(message)


class _Output:
    def __init__(self, index: int) -> None:
        self.index = index


def _condition(stager: Stager, condition: Any) -> Any:
    lifted = stager.lift(condition)
    if isinstance(lifted, Variable) and any(size not in (1, -1) for size in lifted._sizes):
        raise ValueError(f"(InvalidArgument) A condition must have one element, but `{lifted!r}` has more.")
    return lifted


def _as_variable(stager: Stager, value: Any, other: Any) -> Any:
    """One side of a pair, in the dtype and rank that it shares with the other."""
    if value is UNDEFINED:
        return None
    if not isinstance(value, Tensor):
        if not isinstance(other, Tensor):
            return ops.to_tensor(
                value, None if other is UNDEFINED or type(other) is not float else dtypes.default_float()
            )
        shape = [1 if size < 0 else size for size in stager.lift(other)._sizes] if other.ndim else []
        return ops.full(shape, value, dtypes.promote_scalar(other._value.dtype, value))
    value = stager.lift(value)
    if isinstance(other, Tensor) and other.dtype != value.dtype:
        return value.astype(dtypes.promote_tensors("cond", value._kind, True, other._value.dtype, True))
    if isinstance(other, Tensor) and not value.ndim and other._value.shape == (1,):
        return value.reshape([1])
    return value.astype(dtypes.promote_scalar(value._kind, other)) if type(other) is float else value


def _common_shape(a: Variable | None, b: Variable | None) -> tuple[int, ...]:
    first, second = (each._sizes for each in (b if a is None else a, a if b is None else b))  # type: ignore[union-attr]
    if len(first) != len(second):
        raise ValueError(
            f"(InvalidArgument) A variable has shape {list(first)} on one path and {list(second)} on another."
        )
    return tuple(size if size == other else -1 for size, other in zip(first, second))


def _joined(stager: Stager, a: Variable | None, b: Variable | None, needs_gradient: bool) -> Variable:
    model: Any = b if a is None else a
    shape = _common_shape(a, b)
    stop = not (needs_gradient and model._kind in dtypes.INEXACT)
    examples = model._examples if shape == model._sizes else None
    return stager.block.create_var(None, shape, model._kind, stop_gradient=stop, _examples=examples)


def _paired(first: list[Any], second: list[Any]) -> tuple[list[Any], list[tuple[Any, Any]]]:
    """The structure that two lists of variables share, and the pairs of values that differ."""
    pairs: list[tuple[Any, Any]] = []

    def note(a: Any, b: Any) -> _Output:
        pairs.append((a, b))
        return _Output(len(pairs) - 1)

    try:
        return [merged(a, b, note) for a, b in zip(first, second)], pairs
    except Untraceable as error:
        raise ValueError(f"A branch or loop of a Program cannot hold {error}.") from None


def _sizes_as_tensors(values: list[Any], kept: Sequence[Any]) -> list[Any]:
    def converted(leaf: Any) -> Any:
        is_changed = isinstance(leaf, UnknownSize) and not any(leaf is each for each in kept)
        return ops.to_tensor(leaf) if is_changed else leaf

    return mapped(converted, values)  # type: ignore[no-any-return]


def _forget_writes(block: Block) -> None:
    for variable in (each for op in block.ops for each in op.changes()):
        variable._known = None


def _path(stager: Stager, run: Callable[[], None], variables: Variables) -> tuple[Block, list[Any] | None]:
    """A branch's block and what it leaves in the variables; None if it ends in a `raise` of the user's."""
    before = leaves(variables.get())
    with stager.nested() as block:
        try:
            run()
        except Exception as error:
            origin = traceback.extract_tb(error.__traceback__)[-1]
            if origin.filename.startswith(PACKAGE) or not (origin.line or "").startswith("raise"):
                raise
            stager.append("require", [False, True, type(error).__name__, str(error)])
            return block, None
        _forget_writes(block)
        return block, _sizes_as_tensors(variables.get(), before)


def branch(
    stager: Stager, condition: Any, if_true: Callable[[], None], if_false: Callable[[], None], variables: Variables
) -> None:
    """Add a "cond" op, and leave its results in the variables that the branches assign."""
    predicate, restore, start = _condition(stager, condition), variables.checkpoint(), variables.get()
    true_block, first = _path(stager, if_true, variables)
    restore()
    false_block, second = _path(stager, if_false, variables)
    restore()
    if first is None or second is None:  # the path that goes on needs no choice, but its variables must leave it
        survivor = first or second or start
        absent = mapped(lambda each: UNDEFINED if isinstance(each, Tensor) else each, survivor)
        first, second = (absent, survivor) if first is None else (survivor, absent)
    template, pairs = _paired(first, second)
    for side, block in enumerate((true_block, false_block)):
        with stager.nested(block):
            block.results = [_as_variable(stager, pair[side], pair[1 - side]) for pair in pairs]
    outputs = [
        _joined(stager, a, b, any(each is not None and not each._stop for each in (a, b)))
        for a, b in zip(true_block.results, false_block.results)
    ]
    stager.append("cond", [predicate, true_block, false_block], outputs)
    variables.set(mapped(lambda each: outputs[each.index] if type(each) is _Output else each, template))


def _lists_in_reach(function: Any, found: dict[int, Any]) -> list[list[Any]]:
    """The lists in the closure of a loop's body, and in those of the functions there."""
    for cell in getattr(function, "__closure__", None) or ():
        with contextlib.suppress(ValueError):  # not yet assigned
            each = cell.cell_contents
            if id(each) not in found:
                found[id(each)] = each
                members = each.values() if type(each) is dict else each if type(each) in (list, tuple) else ()
                found |= {id(member): member for member in members if type(member) is list}
                _lists_in_reach(each if isinstance(each, FunctionType) else None, found)
    return [each for each in found.values() if type(each) is list]


class _Trip:
    """A loop's body, built for the given types of the values that it carries."""

    def __init__(self, stager: Stager, start: list[Any], types: dict[int, Any]) -> None:
        self.stager, self.types = stager, types
        # For each input of the block, the value that it has before the loop.
        self.origins: dict[int, Any] = {}
        self.collected: list[tuple[list[Any], int]] = []
        with stager.nested() as self.block:
            self.before = mapped(self._carry, start)

    def _carry(self, value: Any) -> Any:
        if not is_data(value):
            return value
        model = self.stager.lift(value) if isinstance(value, Tensor) else None
        own = ((), ops.to_tensor(value)._kind) if model is None else (model._sizes, model._kind)
        shape, kind = self.types.setdefault(len(self.origins), own)
        twin = self.stager.block.create_var(None, shape, kind, stop_gradient=model is None or model._stop)
        if model is not None and shape == model._sizes:
            twin._examples, twin._root = model._examples, model if model._root is None else model._root
        self.origins[id(twin)] = value
        self.block.inputs.append(twin)
        return twin

    def run(self, step: Callable[[], Any], variables: Variables) -> bool:
        """Build the body. Returns whether it keeps the types; if not, they are widened for another try."""
        stager, inputs = self.stager, self.block.inputs
        positions, is_settled = {id(each): position for position, each in enumerate(inputs)}, True
        lengths = [(each, len(each)) for each in _lists_in_reach(step, {})]
        variables.set(self.before)
        with stager.nested(self.block):
            going = _condition(stager, step())
            self.template, pairs = _paired(self.before, _sizes_as_tensors(variables.get(), leaves(self.before)))
            results, self.places = list(inputs), list[int]()
            for before, after in pairs:
                result = _as_variable(stager, after, before)
                if before is UNDEFINED:
                    self.places.append(len(inputs))
                    inputs.append(stager.like(result))
                    results.append(result)
                    continue
                position = positions[id(before)]
                self.places.append(position)
                results[position] = result = before if result is None else result
                is_number = not isinstance(self.origins[id(before)], Tensor) and not before.ndim
                shape = result._sizes if is_number else _common_shape(before, result)
                if (shape, result._kind) != self.types[position]:
                    self.types[position], is_settled = (shape, result._kind), False
            self.block.results = [going, *results]
            for grown, length in lengths:
                self._collect(grown, length)
        return is_settled

    def _collect(self, grown: list[Any], length: int) -> None:
        """Carry what the body appended to a list from outside, so that it can be stacked afterwards."""
        if len(grown) <= length or not all(isinstance(each, Tensor) for each in grown[length:]):
            return
        added = [self.stager.lift(each) for each in grown[length:]]
        del grown[length:]
        earlier, later = (
            self.stager.like(added[0], _is_items=True, stop_gradient=added[0]._stop) for _ in range(2)
        )
        self.stager.append("appended", [earlier, added], [later])
        self.collected.append((grown, len(self.block.inputs)))
        self.block.inputs.append(earlier)
        self.block.results.append(later)

    def _first(self, variable: Variable) -> Any:
        if variable._is_items:
            nothing = self.stager.like(variable, _is_items=True)
            self.stager.append("appended", [None, []], [nothing])
            return nothing
        value = self.origins.get(id(variable))
        if value is None or isinstance(value, Tensor):
            return value if value is None or value.dtype == variable.dtype else value.astype(variable.dtype)
        return ops.full(np.abs(variable._sizes).tolist(), value, variable.dtype)

    def finish(self, going: Any) -> list[Any]:
        starts = tuple(self._first(each) for each in self.block.inputs)
        sources = [*self.block.free_variables(), *self.block.inputs]
        needs_gradient = any(not each._stop for each in sources)
        outputs = [_joined(self.stager, each, each, needs_gradient) for each in self.block.inputs]
        self.stager.append("while", [going, self.block, starts], outputs)
        _forget_writes(self.block)
        for grown, position in self.collected:
            outputs[position]._is_items = True
            grown.append(outputs[position])

        def final(each: Any) -> Any:
            if type(each) is _Output:
                return outputs[self.places[each.index]]
            return self.origins.get(id(each), each)

        return mapped(final, self.template)  # type: ignore[no-any-return]


def loop(stager: Stager, going: Any, step: Callable[[], Any], variables: Variables) -> None:
    """Add `while going: going = step()` as a "while" op."""
    first, restore = _condition(stager, going), variables.checkpoint()
    start, types = _sizes_as_tensors(variables.get(), ()), dict[int, Any]()
    for _ in range(_ATTEMPTS_AT_LOOP_TYPES):
        trip = _Trip(stager, start, types)
        is_settled = trip.run(step, variables)
        restore()
        if is_settled:
            return variables.set(trip.finish(first))
    raise ValueError("The variables of this loop keep changing their shapes or dtypes.")


def scan(
    stager: Stager, step: Callable[[Any, Any], tuple[Any, Any]], state: Any, length: Any, axis: int
) -> tuple[Any, Any]:
    """Loop `output, state = step(index, state)` over an unknown `length`; the outputs are stacked along `axis`."""
    first, state = step(ops.zeros([], "int64"), state)
    parts, nesting = jax.tree.flatten(first)
    columns, carried = [[each] for each in parts], CellType([ops.ones([], "int64"), state])

    def trip() -> Any:
        index = carried.cell_contents[0]
        output, following = step(*carried.cell_contents)
        for column, each in zip(columns, jax.tree.leaves(output), strict=True):
            column.append(each)
        carried.cell_contents = [index + 1, following]
        return index + 1 < length

    loop(stager, carried.cell_contents[0] < length, trip, Cells([carried]))
    return jax.tree.unflatten(nesting, [ops.stack(each, axis) for each in columns]), carried.cell_contents[1]
