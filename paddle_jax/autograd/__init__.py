"""Gradients on request, and custom derivatives."""

from .. import _lazy
from .._core.grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from ._gradients import backward, grad
from ._py_layer import PyLayer, PyLayerContext

__all__ = [
    "PyLayer",
    "PyLayerContext",
    "backward",
    "enable_grad",
    "grad",
    "is_grad_enabled",
    "no_grad",
    "set_grad_enabled",
]

__getattr__ = _lazy.loader(__name__)
