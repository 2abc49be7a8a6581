"""Binds the registered methods to Tensor. Imported after everything that registers one."""

from . import _printing, ops, signal  # noqa: F401
from ._core.registry import METHODS
from ._core.tensor import Tensor

for _name, _member in METHODS.items():
    if _name in vars(Tensor):
        raise RuntimeError(f"Tensor.{_name} is defined twice")
    setattr(Tensor, _name, _member)
