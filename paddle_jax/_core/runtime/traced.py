"""A value that one of JAX's transformations is tracing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from ..ir.kernel import Kernel
from ..ir.value import Value


class Binder(Protocol):
    def flush(self) -> None: ...
    def record(self, kernel: Kernel, inputs: Sequence[Value]) -> list[Value]: ...
    def read(self, value: Traced) -> Any: ...


class Traced(Value):
    """Pending for ever. The tape hands a kernel that reads one to its producer, which binds that in JAX."""

    __slots__ = ("is_new", "parts", "trace")
    producer: Binder
    # The JAX arrays that carry it; see `interop/_parts.py`. There are none on a path that may not be taken.
    parts: Sequence[Any]
    # The transformation under which it was made.
    trace: Any
    # From JAX, and not yet in a tensor.
    is_new: bool

    def get(self) -> Any:
        """Its elements, where JAX has them, as under a plain `jax.grad`."""
        return self.producer.read(self)
