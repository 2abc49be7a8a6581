# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def affine_grid(theta: Tensor, out_shape: int | Sequence[int] | Tensor, align_corners: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The grid for `grid_sample` that applies the `[N, 2, 3]` or `[N, 3, 4]` matrices `theta`.'
def grid_sample(x: Tensor, grid: Tensor, mode: str = 'bilinear', padding_mode: str = 'zeros', align_corners: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'Read `x` at the `(x, y)` or `(x, y, z)` points of `grid`, on which the image spans -1 to 1.'
def __getattr__(name: str) -> Any: ...
