"""Lists that grow as a graph runs: PIR's tensor arrays, which are changed in place."""

from __future__ import annotations

from typing import Any

from ..._core.dtypes import FLOAT32, INT32, INT64
from ..._core.ir.dim import Dim
from . import control_flow
from .builder import Builder, Term, Type, replaced
from .rules import call_rule, ints, need


class Array:
    def __init__(self, g: Builder) -> None:
        self.term = g.declare(Type([None], FLOAT32), is_array=True)
        self._variable, self._node = g.result.variables[self.term.name], g.add("create_array", [], [self.term])
        self._node.attributes["dtype"] = "float32"
        # What its items have in common, once there is one.
        self.item: Type | None = None

    def write(self, g: Builder, x: Term, index: Any) -> None:
        shape = [None if isinstance(size, Dim) else size for size in x.shape]
        before = self.item or Type(shape, x.dtype)
        need(before.dtype == x.dtype and len(before.shape) == x.ndim, "a list of tensors of several types")
        self.item = Type([m if m == n else None for m, n in zip(shape, before.shape)], x.dtype)
        self._node.attributes["dtype"] = self._variable.dtype = x.dtype.name
        self._variable.shape = tuple(-1 if size is None else size for size in self.item.shape)  # type: ignore[misc]
        result = g.declare(self.item, is_array=True)
        g.add("array_write_", [self.term, x, g.term(index, INT64).reshape([1])], [result])

    def length(self, g: Builder) -> Term:
        g.add("array_length", [self.term], [count := g.declare(Type([1], INT64))])
        return count

    def _item(self) -> Type:
        need(self.item, "a read of a list that is still empty")
        return self.item  # type: ignore[return-value]

    def read(self, g: Builder, index: Any) -> Term:
        index = g.term(index, INT64).reshape([1])
        index = index + (index < 0).astype(INT64) * self.length(g)
        g.add("array_read", [self.term, index], [result := g.declare(self._item())])
        return g.resolved(result)

    def joined(self, g: Builder, axis: int, stacks: bool) -> list[Term]:
        """The items as one tensor, and their sizes along `axis`."""
        shape, dtype = self._item()
        axis %= len(shape) + stacks
        shape = (*shape[:axis], None, *shape[axis:]) if stacks else replaced(shape, axis, None)
        results = [g.declare(Type(shape, dtype)), g.declare(Type([None], INT32))]
        g.add("array_to_tensor", [self.term], results, axis=axis, use_stack=stacks)
        return list(map(g.resolved, results))


@call_rule("appended")
def _appended(g: Builder, earlier: Array | None, tensors: list[Term]) -> Array:
    array = earlier or Array(g)
    for each in tensors:
        array.write(g, each, array.length(g))
    return array


@call_rule("concat", stacks=False)
@call_rule("stack", stacks=True)
def _join(g: Builder, x: Any, axis: Any, stacks: bool) -> Term:
    """The lists may be empty, which Paddle's op refuses, so all the items go through one more."""
    need(isinstance(x, list | tuple) and any(isinstance(each, Array) for each in x))
    (axis,), whole = ints(g, axis), x[0] if len(x) == 1 else Array(g)
    for each in x if len(x) > 1 else ():
        if isinstance(each, Array):
            _extend(g, whole, each)
        else:
            whole.write(g, each, whole.length(g))
    return whole.joined(g, axis, stacks)[0]


def _extend(g: Builder, whole: Array, more: Array) -> None:
    count, first = more.length(g), g.full([1], 0, INT64)

    def trip(carried: list[Term]) -> list[Term]:
        whole.write(g, more.read(g, carried[0]), whole.length(g))
        return [carried[0] + 1 < count, carried[0] + 1]

    control_flow.loop(g, first < count, [first], trip)


# What the reader makes of Paddle's own ops on lists.
call_rule("paddle.empty_array")(lambda g: Array(g))
call_rule("paddle.array_length")(lambda g, array: array.length(g))
call_rule("list_item paddle.array_read paddle.array_item")(
    lambda g, array, index, /: array.read(g, *ints(g, index))
)
call_rule("paddle.array_to_tensor")(lambda g, array, axis, use_stack: array.joined(g, axis, use_stack))


@call_rule("paddle.array_write")
def _write(g: Builder, array: Array, x: Term, index: Any) -> Array:
    array.write(g, x, index)
    return array
