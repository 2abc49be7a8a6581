"""What rewritten functions call. On Python values each does what the statement that it replaces did."""

from __future__ import annotations

import functools
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from types import BuiltinMethodType, CellType, FunctionType, MethodType
from typing import Any, TypeGuard

from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.dispatch.op import Array, op
from .._core.tensor import Tensor
from .._core.tracing.capture import Abandoned
from .._core.tracing.flow import CapturedFlow, Flow
from . import _control_flow
from ._origins import is_users
from ._reach import Reach
from ._reach import changes_python as changes_python
from ._rewriting import MUTATORS, rewritten
from ._variables import CARRIED, Variables, within_reach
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
    top = current.top
    if top.capture is None and top.stager is None:
        return top.segment(callee)
    if top.stager is not None and (stand_in := top.stager.stand_in(callee)) is not None:
        return stand_in
    callee = twin(callee, None if top.capture is None else watcher.reach)
    watcher.poll()
    return callee


def twin(callee: Any, reach: Reach | None = None) -> Any:
    """`callee`, rewritten if it is the user's Python. `reach` learns that it is about to run."""
    if isinstance(callee, functools.partial):
        return functools.partial(convert(callee.func), *callee.args, **callee.keywords)
    function, owner = (callee.__func__, callee.__self__) if isinstance(callee, MethodType) else (callee, None)
    if not isinstance(function, FunctionType) and not isinstance(callee, type | MethodType):
        function, owner = getattr(type(callee), "__call__", None), callee  # noqa: B004
    if is_rewritten(function):
        found, contained = rewritten(function, sys.modules[__name__])
        if reach is not None:
            reach.note_rewritten(function, contained)
        return found if owner is None else MethodType(found, owner)
    if reach is None:
        return callee
    if isinstance(callee, BuiltinMethodType) and callee.__name__ in (*MUTATORS, "add", "clear"):
        reach.note_write(callee.__self__)
    return reach.note_call(callee)


def is_rewritten(function: Any) -> TypeGuard[FunctionType]:
    if not isinstance(function, FunctionType) or not is_users(function):
        return False
    return not getattr(function, "_not_to_static", False) and function.__module__ not in ignored_modules


def subscripted(target: Any) -> Any:
    """`target`, which is about to take a subscript. In a Program, a list may have grown in a loop."""
    stager = current.top.stager if type(target) is list else None
    return target if stager is None else stager.subscripted(target)


def handed_on(value: Any) -> Any:
    """`value`, which may go to code that is not rewritten, and be called there."""
    if callable(value) and watcher.reach is not None and current.top.capture is not None:
        watcher.reach.note_handed_on(value)
    return value


def written(target: Any) -> Any:
    """`target`, of which an attribute or item is about to change."""
    if watcher.reach is not None:
        watcher.reach.note_write(target)
    return subscripted(target)


def _cells(source: Any) -> Sequence[CellType]:
    return source if isinstance(source, list | tuple) else source.__closure__ or ()


class Cells:
    """The variables of a statement: closure cells, or lambdas that mention them.

    `live` are those of the `assigned` that are read later. `indexed` gives the objects written by subscript.
    """

    def __init__(
        self, live: Any, assigned: Any = (), indexed: Callable[[], list] = list, pure: bool = True
    ) -> None:
        self._live, self._assigned, self._indexed, self._pure = _cells(live), _cells(assigned), indexed, pure

    def plus(self, cell: CellType) -> Cells:
        return Cells([*self._live, cell], self._assigned, self._indexed, self._pure)

    def record(self, statement: Callable[..., None], condition: Any, *blocks: Any) -> bool:
        """Whether the statement has become part of a capture or Program. If not, nothing of it has happened."""
        if not is_traced(condition):
            return False
        top = current.top
        reach = None if top.capture is None else watcher.reach
        if top.capture is not None and not self._is_pure(reach):
            top.interrupt("a branch or loop on a tensor whose body has Python side effects")
            return False
        flow: Flow = CapturedFlow() if top.stager is None else top.stager.flow()
        objects = within_reach(blocks, lambda each: reach is not None and reach.has(each))
        if reach is not None:
            reach.note_locals(objects)
        try:
            statement(flow, Variables(self._live, self._assigned, objects.values()), condition, *blocks)
        except (Abandoned, Exception) as error:
            flow.give_up(error)
            return False
        return True

    def _is_pure(self, reach: Reach | None) -> bool:
        if not self._pure or (reach is not None and reach.may_write_unseen):
            return False
        return all(isinstance(each, Tensor) or type(each) in CARRIED for each in self._indexed())


@op(host=True, differentiable=False)
def _truth(x: Array, negate: bool = False) -> Array:
    return (x.reshape(()) == 0) if negate else (x.reshape(()) != 0)


def if_(condition: Any, if_true: Callable[[], None], if_false: Callable[[], None], variables: Cells) -> None:
    if not variables.record(_control_flow.branch, condition, if_true, if_false):
        (if_true if condition else if_false)()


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


def compare(name: str, left: Any, right: Any) -> Any:
    """`==`, `!=`, `in` or `not in`. On lists, Python would ask for the truth of each comparison of sizes."""
    function, operands = (operator.eq, (left, right)) if "Eq" in name else (operator.contains, (right, left))
    stager = staging.stager()
    holds_items = isinstance(right, list | tuple | set | frozenset | dict)
    if stager is not None and stager.exports and holds_items and ("In" in name or isinstance(left, list | tuple)):
        result = stager.stand_in(function)(*operands)
        return not_(result) if "Not" in name else result
    return left != right if name == "NotEq" else left not in right if name == "NotIn" else function(*operands)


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
    while not variables.record(_control_flow.loop, going, step) and going:
        watcher.poll()
        going = step()


class OpenRange:
    """A range whose bounds have no value yet. `at` gives the item for a position in it."""

    at: Callable[[Any], Any] = staticmethod(lambda position: position)

    def __init__(self, *bounds: Any) -> None:
        bounds = tuple(each.reshape([]).astype("int64") if isinstance(each, Tensor) else each for each in bounds)
        self.start, self.stop, self.step = (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3]


def range_(function: Any, *bounds: Any) -> Any:
    if function is range and any(map(is_traced, bounds[:2])) and not any(map(is_traced, bounds[2:])):
        return OpenRange(*bounds[:2], *map(int, bounds[2:]))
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
    if isinstance(items, OpenRange):
        return _count(items.start, items.stop, items.step, lambda at: body(items.at(at)), variables, going)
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
