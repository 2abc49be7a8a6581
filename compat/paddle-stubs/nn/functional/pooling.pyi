# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def adaptive_avg_pool1d(x: Tensor, output_size: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`adaptive_avg_pool2d` for `[batch, channels, length]`.'
def adaptive_avg_pool2d(x: Tensor, output_size: Any, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'The mean over the windows `[floor(i * n / m), ceil((i + 1) * n / m))`. An output size of None keeps `n`.'
def adaptive_avg_pool3d(x: Tensor, output_size: Any, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`adaptive_avg_pool2d` for volumes.'
def adaptive_max_pool1d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None, *, out: Any = None) -> Any: '`adaptive_max_pool2d` for `[batch, channels, length]`.'
def adaptive_max_pool2d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None, *, out: Any = None) -> Any: '`max_pool2d` over the windows of `adaptive_avg_pool2d`.'
def adaptive_max_pool3d(x: Tensor, output_size: Any, return_mask: bool = False, name: str | None = None, *, out: Any = None) -> Any: '`adaptive_max_pool2d` for volumes.'
def avg_pool1d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, exclusive: bool = True, ceil_mode: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`avg_pool2d` for `[batch, channels, length]`. Here `exclusive` comes before `ceil_mode`.'
def avg_pool2d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, exclusive: bool = True, divisor_override: float | None = None, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of each window, not counting padding if `exclusive`.'
def avg_pool3d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, exclusive: bool = True, divisor_override: float | None = None, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Tensor: '`avg_pool2d` for volumes.'
def lp_pool1d(x: Tensor, norm_type: float, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, data_format: str = 'NCL', name: str | None = None, *, out: Any = None) -> Tensor: '`lp_pool2d` for sequences.'
def lp_pool2d(x: Tensor, norm_type: float, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: '`sum(x ** p) ** (1 / p)` over each window, with no absolute value.'
def max_pool1d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, return_mask: bool = False, ceil_mode: bool = False, name: str | None = None, *, out: Any = None) -> Any: '`max_pool2d` for `[batch, channels, length]`.'
def max_pool2d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, return_mask: bool = False, ceil_mode: bool = False, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Any: 'The largest element of each window, and with `return_mask` its int32 index in the flattened plane.'
def max_pool3d(x: Tensor, kernel_size: Any, stride: Any = None, padding: Any = 0, return_mask: bool = False, ceil_mode: bool = False, data_format: str = 'NCDHW', name: str | None = None, *, out: Any = None) -> Any: '`max_pool2d` for volumes.'
def __getattr__(name: str) -> Any: ...
