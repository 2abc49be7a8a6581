"""A JAX function may not read a Tensor from around it: the trace would freeze it, and lose its gradient."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .._core.access import unwatched_value
from .._core.base.interrupts import HeldSignals
from .._core.ir.value import Value
from .._core.tensor import Tensor
from .._core.tracing.capture import Capture, isolated


class _Refusal(Capture):
    def read(self, tensor: Tensor) -> Value:
        if self.is_outside(tensor):
            raise TypeError(
                f"A function given to jax_op read a Tensor of shape {list(tensor.shape)} that is not among its "
                "arguments, so it would miss that Tensor's changes and gradient. Pass it as an argument; or, if "
                "it is a constant, convert it with to_jax outside the function."
            )
        return unwatched_value(tensor)

    def interrupt(self, why: str | None = None) -> None:
        """The function may compute with tensors that it makes itself."""


@contextlib.contextmanager
def refusing_outside_tensors() -> Iterator[None]:
    with HeldSignals(), isolated(), _Refusal():  # a handler may read any tensor
        yield
