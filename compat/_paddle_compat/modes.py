"""What `paddle.base` has for switching between static and eager mode."""

import contextlib
from collections.abc import Iterator
from typing import Any

from paddle_jax._core.dispatch import staging
from paddle_jax.device import device_guard
from paddle_jax.utils import unique_name


@contextlib.contextmanager
def param_guard(parameters: Any) -> Iterator[None]:
    """A layer's parameters serve in a Program as they are, so there is nothing to swap."""
    yield


@contextlib.contextmanager
def guard(place: Any = None) -> Iterator[None]:
    """`base.dygraph.guard`: eager mode, with fresh generated names and on `place`, inside a `with` block."""
    on_place = contextlib.nullcontext() if place is None else device_guard(place)
    with staging.suspended(), unique_name.guard(), on_place:
        yield
