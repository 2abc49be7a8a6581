# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def conv1d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NCL', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d` over one spatial axis.'
def conv1d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, groups: int = 1, dilation: Any = 1, output_size: Any = None, data_format: str = 'NCL', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d_transpose` over one spatial axis.'
def conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Cross-correlate `x` with `weight`, which is `[out, in / groups, height, width]`, and add `bias`.'
def conv2d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, dilation: Any = 1, groups: int = 1, output_size: Any = None, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'The gradient of `conv2d` with respect to its input. `weight` is `[in, out / groups, height, width]`.'
def conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, groups: int = 1, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d` over three spatial axes.'
def conv3d_transpose(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, output_padding: Any = 0, groups: int = 1, dilation: Any = 1, output_size: Any = None, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`conv2d_transpose` over three spatial axes.'
def __getattr__(name: str) -> Any: ...
