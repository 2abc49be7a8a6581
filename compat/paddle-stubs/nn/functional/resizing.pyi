# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def interpolate(x: Tensor, size: Any = None, scale_factor: Any = None, mode: str = 'nearest', align_corners: bool = False, align_mode: int = 0, data_format: str | None = None, recompute_scale_factor: bool | None = None, antialias: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Resize the spatial axes to `size`, or by `scale_factor`, rounding down.'
def upsample(x: Tensor, size: Any = None, scale_factor: Any = None, mode: str = 'nearest', align_corners: bool = False, align_mode: int = 0, data_format: str | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Another name for `interpolate`.'
def __getattr__(name: str) -> Any: ...
