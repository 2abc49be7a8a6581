# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def batch_norm(x: Tensor, running_mean: Tensor, running_var: Tensor, weight: Tensor | None = None, bias: Tensor | None = None, training: bool = False, momentum: float = 0.9, epsilon: float = 1e-05, data_format: str = 'NCHW', use_global_stats: bool | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`(x - mean) / sqrt(variance + epsilon) * weight + bias` for each channel.'
def group_norm(x: Tensor, num_groups: int, epsilon: float = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Normalize each of `num_groups` runs of channels within each sample, then scale and shift each channel.'
def instance_norm(x: Tensor, running_mean: Tensor | None = None, running_var: Tensor | None = None, weight: Tensor | None = None, bias: Tensor | None = None, use_input_stats: bool = True, momentum: float = 0.9, eps: float = 1e-05, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Normalize each channel of each sample, then scale and shift it.'
def layer_norm(x: Tensor, normalized_shape: int | Sequence[int] | Tensor, weight: Tensor | None = None, bias: Tensor | None = None, epsilon: float = 1e-05, name: str | None = None, *, out: Any = None) -> Tensor: 'Give the last axes of `x`, whose sizes are `normalized_shape`, mean 0 and variance 1; scale and shift.'
def local_response_norm(x: Tensor, size: int, alpha: float = 0.0001, beta: float = 0.75, k: float = 1.0, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: '`x / (k + alpha * mean(x ** 2)) ** beta`, with the mean over `size` neighbouring channels.'
def rms_norm(input: Tensor, normalized_shape: int | Sequence[int] | Tensor, weight: Tensor | None = None, eps: float = 1e-05, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: '`(input * r * weight, r)`, where `r = 1 / sqrt(mean(input ** 2) + eps)` over the last axes is flat.'
def __getattr__(name: str) -> Any: ...
