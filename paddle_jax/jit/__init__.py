"""Compiling Python functions and Layers."""

from .. import _lazy
from ._static_function import (
    EagerFallbackWarning,
    StaticFunction,
    enable_to_static,
    ignore_module,
    not_to_static,
    to_static,
)

__all__ = ["enable_to_static", "ignore_module", "not_to_static", "to_static"]
__getattr__ = _lazy.loader(__name__)
