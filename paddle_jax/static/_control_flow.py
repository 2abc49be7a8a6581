"""Adds branches and loops to a Program, as ops that hold nested blocks. `_nested.py` runs them."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from types import CellType
from typing import Any, NoReturn

import jax

from .. import ops
from .._core import dtypes, trees
from .._core.base.callers import PACKAGE
from .._core.tensor import Tensor
from .._core.tracing.capture import Untraceable
from .._core.tracing.flow import Kind, Pair
from ..jit import _runtime
from ..jit._control_flow import common_kind
from ._sizes import UnknownSize
from ._stager import Stager
from ._variable import Variable


def _is_items(value: Any) -> bool:
    return isinstance(value, Variable) and value._is_items


def _variable(stager: Stager, kind: Kind, needs_gradient: bool) -> Variable:
    stop = not (needs_gradient and kind.dtype in dtypes.INEXACT)
    return stager.block.create_var(None, kind.shape, kind.dtype, stop_gradient=stop, _is_items=kind.is_list)


def _coerced(stager: Stager, value: Any, kind: Kind) -> Any:
    """`value` as a variable with the dtype and rank of `kind`."""
    if value is None or _is_items(value):
        return stager.lift(value)
    if kind.is_list:
        items = value if isinstance(value, list) else [value]
        added = [_coerced(stager, each, kind._replace(is_list=False)) for each in items]
        longer = _variable(stager, kind, any(not each.stop_gradient for each in added))
        earlier = added.pop(0) if added and _is_items(added[0]) else None
        stager.append("appended", [earlier, added], [longer])
        return longer
    shape = [abs(size) for size in kind.shape]
    if not isinstance(value, Tensor | UnknownSize):
        return ops.full(shape, value, kind.dtype)
    value = stager.lift(value) if isinstance(value, Tensor) else ops.to_tensor(value)
    value = value if value._kind == kind.dtype else value.astype(kind.dtype)
    return value if value.ndim == len(shape) else value.expand(shape)


def _condition(stager: Stager, condition: Any) -> Any:
    lifted = stager.lift(condition)
    if isinstance(lifted, Variable) and any(size not in (1, -1) for size in lifted._sizes):
        raise ValueError(f"(InvalidArgument) A condition must have one element, but `{lifted!r}` has more.")
    return lifted


class _StagedPath:
    has_raised = False
    written: Sequence[Tensor] = ()

    def __init__(self, stager: Stager, repeats: bool) -> None:
        self._stager, self._repeats = stager, repeats
        self.block = stager.block.program.new_block(stager.block)

    def stand_in(self, value: Any, kind: Kind) -> Variable:
        model = self._stager.lift(value) if isinstance(value, Tensor) else None
        with self._stager.nested(self.block):
            twin = _variable(self._stager, kind, model is not None and not model.stop_gradient)
        if model is not None and model._sizes == kind.shape:
            twin._root = model if model._root is None else model._root
        return twin

    def run(self, block: Callable[[], Any]) -> Any:
        with self._stager.nested(self.block):
            try:
                return block()
            except Exception as error:
                origin = traceback.extract_tb(error.__traceback__)[-1]
                is_users = not origin.filename.startswith(PACKAGE) and (origin.line or "").startswith("raise")
                if self._repeats or not is_users:
                    raise
                self._stager.append("require", [False, True, type(error).__name__, str(error)])
                self.has_raised = True
            finally:
                for variable in (each for op in self.block.ops for each in op.changes()):
                    variable._known = None


class StagedFlow:
    """One statement, as a "cond" or "while" op. As in Paddle, the paths may differ in sizes and dtypes."""

    def __init__(self, stager: Stager) -> None:
        self._stager = stager

    def path(self, repeats: bool) -> _StagedPath:
        return _StagedPath(self._stager, repeats)

    def kind_of(self, value: Any) -> Kind | None:
        if isinstance(value, Tensor):
            shape = value._sizes if isinstance(value, Variable) else tuple(value.shape)
            return Kind(shape, dtypes.as_numpy(value.dtype), is_list=_is_items(value))
        dtype, zero = (dtypes.default_float(), 0.0) if isinstance(value, float) else (dtypes.INT64, 0)
        return Kind((), dtype, number=zero) if isinstance(value, UnknownSize) else None

    def give_up(self, error: BaseException) -> NoReturn:
        if isinstance(error, Untraceable):
            raise ValueError(f"(InvalidArgument) A branch or loop of a Program cannot hold {error}.") from None
        raise error

    def cond(self, condition: Any, paths: Sequence[_StagedPath], pairs: Sequence[Pair]) -> list[Variable]:
        stager, blocks = self._stager, [path.block for path in paths]
        for side, block in enumerate(blocks):
            with stager.nested(block):
                block.results = [_coerced(stager, pair[side], pair.kind) for pair in pairs]
        outputs = [
            _variable(stager, pair.kind, any(each is not None and not each.stop_gradient for each in sides))
            for pair, *sides in zip(pairs, blocks[0].results, blocks[1].results)
        ]
        stager.append("cond", [_condition(stager, condition), *blocks], outputs)
        return outputs

    def repeat(self, going: Any, path: _StagedPath, again: Any, pairs: Sequence[Pair]) -> list[Variable]:
        stager, block = self._stager, path.block
        starts = tuple(_coerced(stager, pair.first, pair.kind) for pair in pairs)
        with stager.nested(block):
            block.inputs = [
                pair.stand_in if isinstance(pair.stand_in, Variable) else _variable(stager, pair.kind, False)
                for pair in pairs
            ]
            block.results = [_condition(stager, again), *(_coerced(stager, p.second, p.kind) for p in pairs)]
        sources = [*block.free_variables(), *(each for each in starts if each is not None)]
        needs_gradient = any(not each.stop_gradient for each in sources)
        outputs = [_variable(stager, pair.kind, needs_gradient) for pair in pairs]
        stager.append("while", [_condition(stager, going), block, starts], outputs)
        return outputs


def has_grown(value: Any) -> bool:
    """Whether it is a list whose length only a run can tell."""
    return type(value) is list and any(map(_is_items, value))


def refuse_for_grown(*args: Any) -> NoReturn:
    raise NotImplementedError(
        "A list that grew in a branch or loop on tensors can only be appended to, read at one position, or given "
        "to an op such as paddle.stack."
    )


class GrownList:
    """What takes a subscript in place of such a list."""

    __setitem__ = __delitem__ = refuse_for_grown

    def __init__(self, stager: Stager, items: list[Any]) -> None:
        self._stager, self._items = stager, items

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int and not has_grown(self._items[: index + 1] if index >= 0 else self._items[index:]):
            return self._items[index]
        if isinstance(index, slice):
            refuse_for_grown()
        whole, flow = self._items[0], StagedFlow(self._stager)
        if len(self._items) > 1:
            whole = _coerced(self._stager, self._items, common_kind(flow, self._items, []))
        item = self._stager.like(whole, stop_gradient=whole._kind not in dtypes.INEXACT)
        self._stager.append("list_item", [whole, index], [item])
        return item


def scan(step: Callable[[Any, Any], tuple[Any, Any]], state: Any, goes_on: Any, axis: int) -> tuple[Any, Any]:
    """`output, state = step(index, state)` once, then while `goes_on(index, state)`; the outputs are stacked."""
    first, state = step(ops.zeros([], "int64"), state)
    parts, nesting = trees.flatten(first)
    columns, carried = [[each] for each in parts], CellType([ops.ones([], "int64"), state])

    def trip() -> None:
        output, following = step(*carried.cell_contents)
        for column, each in zip(columns, trees.leaves(output), strict=True):
            column.append(each)
        carried.cell_contents = [carried.cell_contents[0] + 1, following]

    _runtime.while_(lambda: goes_on(*carried.cell_contents), trip, _runtime.Cells([carried]))
    return jax.tree.unflatten(nesting, [ops.stack(each, axis) for each in columns]), carried.cell_contents[1]
