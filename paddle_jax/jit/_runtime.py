"""What rewritten functions call. On Python values each does what the statement that it replaces did."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterable, Sequence
from types import BuiltinMethodType, CellType, FunctionType, MethodType
from typing import Any, TypeGuard

from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.dispatch.op import Array, op
from .._core.tensor import Tensor
from . import _control_flow
from ._origins import is_users
from ._reach import changes_python as changes_python
from ._rewriting import MUTATORS, rewritten
from ._structures import UNDEFINED, contents
from ._watching import watcher

# A loop over a longer range becomes `lax.while_loop` once a tensor decides whether it goes on.
_LONGEST_UNROLLED = 8
ignored_modules: set[str] = set()


def is_traced(condition: Any) -> bool:
    """Whether `condition` becomes part of a capture or of a Program, rather than being read."""
    return current.top.is_open(condition)


def convert(callee: Any) -> Any:
    """`callee`, rewritten if it is the user's Python and a capture or a Program is under way."""
    watcher.poll()
    stager = staging.stager()
    if current.top.capture is None and stager is None:
        return callee
    if stager is not None and (stand_in := stager.stand_in(callee)) is not None:
        return stand_in
    if isinstance(callee, functools.partial):
        return functools.partial(convert(callee.func), *callee.args, **callee.keywords)
    function, owner = (callee.__func__, callee.__self__) if isinstance(callee, MethodType) else (callee, None)
    if not isinstance(function, FunctionType) and not isinstance(callee, type | MethodType):
        function, owner = getattr(type(callee), "__call__", None), callee  # noqa: B004
    reach = watcher.reach if current.top.capture is not None else None
    if _is_rewritten(function):
        twin, contained = rewritten(function, sys.modules[__name__])
        if reach is not None:
            reach.note_rewritten(function, contained)
        callee = twin if owner is None else MethodType(twin, owner)
    elif reach is not None:
        if isinstance(callee, BuiltinMethodType) and callee.__name__ in (*MUTATORS, "add", "clear"):
            written(callee.__self__)
        callee = reach.note_call(callee)
    watcher.poll()
    return callee


def _is_rewritten(function: Any) -> TypeGuard[FunctionType]:
    if not isinstance(function, FunctionType) or not is_users(function):
        return False
    return not getattr(function, "_not_to_static", False) and function.__module__ not in ignored_modules


def written(target: Any) -> Any:
    """`target`, of which an attribute or item is about to change."""
    if watcher.reach is not None:
        watcher.reach.note_write(target)
    return target


def _cells(source: Any) -> Sequence[CellType]:
    return source if isinstance(source, list | tuple) else source.__closure__ or ()


def _fill(cells: Sequence[CellType], values: Sequence[Any]) -> None:
    for cell, value in zip(cells, values):
        cell.cell_contents = value
        if value is UNDEFINED:
            del cell.cell_contents


class Cells:
    """The variables of a statement: closure cells, or lambdas that mention them.

    `live` are those of the `assigned` that are read later. `indexed` gives the objects written by subscript.
    """

    def __init__(
        self, live: Any, assigned: Any = (), indexed: Callable[[], list] = list, pure: bool = True
    ) -> None:
        self._live, self._assigned, self._indexed, self._pure = _cells(live), _cells(assigned), indexed, pure

    def get(self) -> list[Any]:
        return [contents(cell) for cell in self._live]

    def set(self, values: Sequence[Any]) -> None:
        _fill(self._live, values)

    def checkpoint(self) -> Callable[[], None]:
        cells = [*self._live, *self._assigned]
        return functools.partial(_fill, cells, list(map(contents, cells)))

    def plus(self, cell: CellType) -> Cells:
        return Cells([*self._live, cell], self._assigned, self._indexed, self._pure)

    def captures(self, condition: Any, *blocks: Any) -> bool:
        """Whether `condition` becomes control flow in the program, rather than being read."""
        if not is_traced(condition):
            return False
        if staging.stager() is not None:
            return True
        if self._pure and all(isinstance(each, Tensor) for each in self._indexed()):
            if watcher.reach is not None:
                watcher.reach.note_blocks(*blocks)
            return True
        current.top.capture.interrupt("a branch or loop on a tensor whose body has Python side effects")
        return False


@op(host=True, differentiable=False)
def _truth(x: Array, negate: bool = False) -> Array:
    return (x.reshape(()) == 0) if negate else (x.reshape(()) != 0)


def if_(condition: Any, if_true: Callable[[], None], if_false: Callable[[], None], variables: Cells) -> None:
    if variables.captures(condition, if_true, if_false):
        (staging.stager() or _control_flow).branch(condition, if_true, if_false, variables)
    elif condition:
        if_true()
    else:
        if_false()


def choose(condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any], pure: bool = True) -> Any:
    result = CellType()
    keep = functools.partial(setattr, result, "cell_contents")
    if_(condition, lambda: keep(if_true()), lambda: keep(if_false()), Cells([result], pure=pure))
    return result.cell_contents


def _as_condition(value: Any, like: Any) -> Any:
    """Conditions of shape [] and [1] mean the same, but the two sides of a branch need one type."""
    is_flag = (
        isinstance(value, Tensor) and value.size == 1 and value.dtype == like.dtype and like.dtype.name == "BOOL"
    )
    return value.reshape(like.shape) if is_flag and value.shape != like.shape else value


def and_(first: Any, second: Callable[[], Any], pure: bool) -> Any:
    if not is_traced(first):
        return first and second()
    return choose(first, lambda: _as_condition(second(), first), lambda: first, pure)


def or_(first: Any, second: Callable[[], Any], pure: bool) -> Any:
    if not is_traced(first):
        return first or second()
    return choose(first, lambda: first, lambda: _as_condition(second(), first), pure)


def asserted(condition: Any) -> Any:
    """The test of an `assert`. In a Program, one that has no value yet is checked on each run."""
    stager = staging.stager()
    if stager is None or not stager.is_open(condition):
        return condition
    stager.require(condition, True, "AssertionError", "An assertion of the model failed")
    return True


def not_(value: Any) -> Any:
    return _truth(value, True) if is_traced(value) else not value


def none_of(*flags: Any) -> Any:
    traced = [flag for flag in flags if is_traced(flag)]
    if any(flag for flag in flags if not is_traced(flag)):
        return False
    return not_(functools.reduce(Tensor.logical_or, traced)) if traced else True  # type: ignore[attr-defined]


def while_(test: Callable[[], Any], body: Callable[[], None], variables: Cells) -> None:
    def step() -> Any:
        body()
        return test()

    going = test()
    while True:
        watcher.poll()
        if variables.captures(going, step):
            going = (staging.stager() or _control_flow).loop(going, step, variables)
        elif going:
            going = step()
        else:
            return


class _TensorRange:
    def __init__(self, *bounds: Any) -> None:
        bounds = tuple(each.reshape([]).astype("int64") if isinstance(each, Tensor) else each for each in bounds)
        self.start, self.stop, self.step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]


def range_(function: Any, *bounds: Any) -> Any:
    if function is range and any(map(is_traced, bounds[:2])) and not any(map(is_traced, bounds[2:])):
        return _TensorRange(*bounds[:2], *map(int, bounds[2:]))
    return function(*bounds)


def _count(start: Any, stop: Any, step: int, body: Callable[[Any], None], variables: Cells, going: Any) -> None:
    index = CellType(start)

    def test() -> Any:
        within = index.cell_contents < stop if step > 0 else index.cell_contents > stop
        return and_(going(), lambda: within, True)

    def advance() -> None:
        body(index.cell_contents)
        index.cell_contents = index.cell_contents + step

    while_(test, advance, variables.plus(index))


def for_(items: Iterable[Any], body: Callable[[Any], None], variables: Cells, going: Any = lambda: True) -> None:
    if isinstance(items, Tensor) and items.ndim and is_traced(length := items.shape[0]):
        return _count(0, length, 1, lambda row: body(items[row]), variables, going)
    if isinstance(items, _TensorRange):
        return _count(items.start, items.stop, items.step, body, variables, going)
    proceed: Any = True
    for position, item in enumerate(items):
        watcher.poll()
        if_(proceed, functools.partial(body, item), lambda: None, variables)
        proceed = going()
        if (
            is_traced(proceed)
            and isinstance(items, range)
            and len(rest := items[position + 1 :]) > _LONGEST_UNROLLED
        ):
            return _count(rest.start, rest.stop, rest.step, body, variables, going)
        # Going on would take items from an iterator that may be endless, or be used afterwards.
        if not (is_traced(proceed) and hasattr(items, "__len__")) and not proceed:
            break
    return None
