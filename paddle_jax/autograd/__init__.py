"""Gradients on request, and custom derivatives."""

from .. import _lazy
from .._core.runtime.grad_mode import enable_grad, is_grad_enabled, no_grad, set_grad_enabled
from ._gradients import backward, grad
from ._jacobian import hessian, jacobian
from ._py_layer import PyLayer, PyLayerContext
from ._py_layer import PyLayer as Function
from ._saved_tensors import saved_tensors_hooks

__all__ = [
    "Function",
    "PyLayer",
    "PyLayerContext",
    "backward",
    "enable_grad",
    "grad",
    "hessian",
    "is_grad_enabled",
    "jacobian",
    "no_grad",
    "saved_tensors_hooks",
    "set_grad_enabled",
]

__getattr__ = _lazy.loader(__name__)
