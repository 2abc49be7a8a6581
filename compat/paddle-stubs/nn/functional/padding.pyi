# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def pad(x: Tensor, pad: Sequence[int] | Tensor, mode: str = 'constant', value: float | Tensor = 0.0, data_format: str | None = None, pad_from_left_axis: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'Pad `x` by pairs of `(before, after)` widths; a negative width crops.'
def zeropad2d(x: Tensor, padding: Sequence[int] | Tensor, data_format: str = 'NCHW', name: str | None = None, *, out: Any = None) -> Tensor: 'Pad images with zeros by `[left, right, top, bottom]`.'
def __getattr__(name: str) -> Any: ...
