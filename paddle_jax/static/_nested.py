"""The ops of a Program's control flow. A branch or loop is captured like that of a `to_static` function."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from types import CellType
from typing import Any

from .._core.base.recorder import current
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from ..jit import _runtime
from ..jit._variables import UNDEFINED
from ._catalog import register
from ._program import Items
from ._replay import Nested

_ERRORS = {name: kind for name, kind in vars(builtins).items() if name.endswith("Error") and "Unicode" not in name}


def _marked(values: Sequence[Any]) -> list[Any]:
    """A Program has None for a variable that a path does not assign."""
    return [UNDEFINED if each is None else each for each in values]


def _unmarked(values: Sequence[Any]) -> list[Any]:
    return [None if each is UNDEFINED else each for each in values]


def _branch(predicate: Any, if_true: Nested, if_false: Nested) -> list[Any]:
    is_pure = if_true.body.is_pure and if_false.body.is_pure
    return _unmarked(_runtime.choose(predicate, lambda: _marked(if_true()), lambda: _marked(if_false()), is_pure))


def _loop(going: Any, block: Nested, start: Sequence[Any]) -> list[Any]:
    test, carried = CellType(going), CellType(_marked(start))

    def trip() -> None:
        test.cell_contents, *results = block(*_unmarked(carried.cell_contents))
        carried.cell_contents = _marked(results)

    _runtime.while_(lambda: test.cell_contents, trip, _runtime.Cells([carried], [test], pure=block.body.is_pure))
    return _unmarked(carried.cell_contents)


def _compiled(statement: Callable[..., list[Any]], condition: Any, *rest: Any) -> Any:
    """`statement`, as one kernel that is kept for inputs of the same types. Else Python reads the test."""
    bodies = [each.body for each in rest if isinstance(each, Nested)]
    is_worth_it = isinstance(condition, Tensor) and all(each.is_pure for each in bodies)
    if not is_worth_it or current.top.capture is not None or state.prefers_host:
        return statement(condition, *rest)
    return bodies[0].repeater.call(statement, (condition, *rest), {})


@register("cond")
def _cond(predicate: Any, if_true: Nested, if_false: Nested) -> Any:
    return _compiled(_branch, predicate, if_true, if_false)


@register("while")
def _while(going: Any, block: Nested, carried: Sequence[Any]) -> Any:
    while going is True:
        going, *carried = block(*carried)
    return _compiled(_loop, going, block, carried)


@register("appended")
def _appended(earlier: Items | None, tensors: list[Any]) -> Items:
    return Items([*(earlier.tensors if earlier else ()), *tensors])


@register("list_item")
def _list_item(items: Items, index: Any) -> Tensor:
    return items.tensors[int(index)]


@register("require", effect=True)
def _require(condition: Any, expected: bool, error: str, message: str) -> None:
    if bool(condition) != expected:
        raise _ERRORS.get(error, RuntimeError)(message)
