# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.convolution import Conv1D as Conv1D
from paddle_jax.nn.layers.convolution import Conv1DTranspose as Conv1DTranspose
from paddle_jax.nn.layers.convolution import Conv1D as _Conv1d
Conv1d = _Conv1d
from paddle_jax.nn.layers.convolution import Conv2D as Conv2D
from paddle_jax.nn.layers.convolution import Conv2DTranspose as Conv2DTranspose
from paddle_jax.nn.layers.convolution import Conv2D as _Conv2d
Conv2d = _Conv2d
from paddle_jax.nn.layers.convolution import Conv3D as Conv3D
from paddle_jax.nn.layers.convolution import Conv3DTranspose as Conv3DTranspose
from paddle_jax.nn.layers.convolution import Conv3D as _Conv3d
Conv3d = _Conv3d
def __getattr__(name: str) -> Any: ...
