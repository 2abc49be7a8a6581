"""Whether one of JAX's transformations is tracing this thread. JAX tells nobody when one begins or ends."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

import jax
from jax.extend.core import find_top_trace

from ... import _higher

if TYPE_CHECKING:
    from ...interop._recorder import JaxRecorder

with jax.core.eval_context():
    _EVALUATION = find_top_trace(())
# Whether any transformation has met Paddle's code in this process.
has_met = False
# The user's files to which one has returned a Tensor.
callers: set[str] = set()


class _Here(threading.local):
    # It outlasts its transformation, until the next thing that Paddle's code does.
    recorder: JaxRecorder | None = None
    # Set while kernels are traced for the user's transformations, which may ask for forward mode.
    is_binding = False


here = _Here()


def current_trace() -> object | None:
    trace = find_top_trace(())
    return None if trace is _EVALUATION else trace


def notice() -> None:
    """Catch up with JAX, ahead of something that means more under a transformation but involves no tracer."""
    if find_top_trace(()) is not _EVALUATION or (has_met and here.recorder is not None):
        _higher.jax_recorder.catch_up()
