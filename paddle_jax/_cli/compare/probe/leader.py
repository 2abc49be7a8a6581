"""Real Paddle's side. It sends all that it sees, and waits whenever the pipe is full."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Callable
from typing import Any, NoReturn

from . import wire
from .points import Item, Point
from .wire import Kind, Message


class Leader:
    def __init__(self, pipe: int, stop: Callable[[], NoReturn]) -> None:
        self._stream, self._stop, self._numbers = os.fdopen(pipe, "wb"), stop, itertools.count()

    def _send(self, kind: Kind, key: str, doing: str, tensors: dict[str, Any]) -> int:
        arrays = {name: None if each is None else wire.array_of(each) for name, each in tensors.items()}
        number = next(self._numbers)
        wire.write(self._stream, Message(kind, key, number, doing, arrays))
        return number

    def meet(self, point: Point, items: dict[str, Item]) -> int:
        try:
            return self._send(point.kind, point.key, point.doing, {name: e.tensor for name, e in items.items()})
        except BrokenPipeError:
            self._stop()

    def pass_gradient(self, point: Point, name: str, gradient: Any) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._send(Kind.FLOW, f"{point.key}/{name}", "", {"": gradient})

    def end_backward(self, point: Point, is_whole: bool) -> None:
        self.meet(point._replace(kind=Kind.END, key=f"{point.key}:end"), {})

    def finish(self) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._send(Kind.END, "", "the end of the script", {})

    def _pass(self, *arguments: Any) -> None:
        """Only the follower judges."""

    expect_gradient = start_backward = start_update = count = _pass
