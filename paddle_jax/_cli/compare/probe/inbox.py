"""Real Paddle's messages, read no further ahead than is needed.

Inside a Layer the two may call sublayers in another order, or one may fuse them. So there a message is looked for
until that Layer's output comes, and those that were passed over wait for their turn.
"""

from __future__ import annotations

import os

from . import wire
from .wire import Kind, Message

_MOST_BYTES_AHEAD = 256 << 20


class Inbox:
    def __init__(self, pipe: int) -> None:
        self._stream = os.fdopen(pipe, "rb")
        self._next: Message | None = None
        self._waiting: dict[str, Message] = {}

    def _take(self) -> Message:
        message, self._next = self._next or wire.read(self._stream), None
        return message

    def next_in_order(self) -> Message:
        self._waiting.clear()
        while (message := self._take()).kind is Kind.READ:
            pass
        return message

    def next_read(self, key: str) -> Message | None:
        """Reads are optional, since a script may log by the clock."""
        self._next = self._take()
        return self._take() if self._next.key == key else None

    def _read_until(self, key: str, closing: str, room: float, prefix: str = "") -> None:
        while key not in self._waiting and closing not in self._waiting and room > 0:
            message = self._take()
            if message.kind is not Kind.READ and not (prefix and message.key.startswith(prefix)):
                self._waiting[message.key] = message
                room -= message.size

    def inside(self, key: str, closing: str) -> Message | None:
        room = _MOST_BYTES_AHEAD - sum(each.size for each in self._waiting.values())
        self._read_until(key, closing, room)
        return self._waiting.pop(key, None)

    def closing(self, key: str) -> Message:
        """The output of a call. Whatever else is left of that call is dropped."""
        prefix = f"{key.rpartition(':')[0]}/"
        self._read_until(key, key, float("inf"), prefix)
        self._waiting = {name: each for name, each in self._waiting.items() if not name.startswith(prefix)}
        return self._waiting.pop(key)

    def gradients(self, key: str) -> dict[str, Message]:
        """All of one backward pass, since the two visit the branches of a graph in different orders."""
        self._read_until(f"{key}:end", f"{key}:end", float("inf"))
        del self._waiting[f"{key}:end"]
        names = [name for name in self._waiting if name.startswith(f"{key}/")]
        return {name[len(key) + 1 :]: self._waiting.pop(name) for name in names}
