# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def fractional_max_pool2d(x: Tensor, output_size: Any, kernel_size: Any = None, random_u: float | None = None, return_mask: bool = False, name: str | None = None, *, out: Any = None) -> Any: 'Max pooling at a fractional stride (Graham, 2014), offset by `random_u`, which is drawn if None.'
def fractional_max_pool3d(x: Tensor, output_size: Any, kernel_size: Any = None, random_u: float | None = None, return_mask: bool = False, name: str | None = None, *, out: Any = None) -> Any: '`fractional_max_pool2d` for volumes.'
def max_unpool1d(x: Tensor, indices: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, data_format: str = 'NCL', output_size: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`max_unpool2d` for `[batch, channels, length]`.'
def max_unpool2d(x: Tensor, indices: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, data_format: str = 'NCHW', output_size: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Zeros of the size before pooling, with `x` written at the `indices` that `max_pool2d` returned.'
def max_unpool3d(x: Tensor, indices: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, data_format: str = 'NCDHW', output_size: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`max_unpool2d` for volumes.'
def __getattr__(name: str) -> Any: ...
