"""What `paddle.base` has for switching between static and eager mode."""

import contextlib
from collections.abc import Iterator
from typing import Any

from paddle_jax._core import staging


@contextlib.contextmanager
def param_guard(parameters: Any) -> Iterator[None]:
    """A layer's parameters serve in a Program as they are, so there is nothing to swap."""
    yield


@contextlib.contextmanager
def guard(place: Any = None) -> Iterator[None]:
    """`base.dygraph.guard`: eager mode inside a `with` block."""
    with staging.suspended():
        yield
