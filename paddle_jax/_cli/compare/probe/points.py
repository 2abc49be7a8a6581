"""The points at which the two runs meet, and what each side does there."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from .wire import Kind


class Point(NamedTuple):
    kind: Kind
    # The same on both sides.
    key: str
    # The key of the output of the Layer's call that it lies in. Outside any, both sides must keep one order.
    closing: str | None
    # The Layer or function, the Layer that called it, and the script's line.
    subject: str
    caller: str
    line: str
    # False where Paddle's own code chose the tensors, which ours may do in another way.
    is_users: bool = True

    @property
    def doing(self) -> str:
        return f"{self.subject} at {self.line}"


class Item(NamedTuple):
    label: str
    tensor: Any


class Side(Protocol):
    def meet(self, point: Point, items: dict[str, Item]) -> int | None:
        """The number that both sides know this point by, or None if the other has no such point."""

    def expect_gradient(self, name: str, point: Point, tensor: Any) -> None:
        """Told of each input and output of a Layer that needs a gradient."""

    def start_backward(self, point: Point, is_checked: bool) -> None: ...

    def pass_gradient(self, point: Point, name: str, gradient: Any) -> Any:
        """The gradient to go on with, or None for the same. It must not raise: it is called from C++."""

    def end_backward(self, point: Point, is_whole: bool) -> None: ...

    def start_update(self, parameters: dict[str, Item]) -> None: ...

    def finish(self) -> None:
        """The script has run to its end."""

    def count(self, what: str) -> None:
        """Count something for the report."""
