"""Binds the registered methods to Tensor. Imported after everything that registers one."""

from typing import Any

from . import _higher, _jax_hooks, _printing, ops, signal  # noqa: F401
from ._core.dispatch.registry import METHODS
from ._core.tensor import Tensor
from .ops import _placement, memory  # noqa: F401


def create_parameter(
    shape: Any, dtype: Any, name: str | None = None, attr: Any = None, is_bias: bool = False,
    default_initializer: Any = None,
) -> Tensor:  # fmt: skip
    """`paddle.create_parameter`, which Paddle also has on Tensor."""
    return _higher.create_parameter(shape, dtype, name, attr, is_bias, default_initializer)


for _name, _member in (METHODS | {"create_parameter": create_parameter}).items():
    if _name in vars(Tensor):
        raise RuntimeError(f"Tensor.{_name} is defined twice")
    setattr(Tensor, _name, _member)
