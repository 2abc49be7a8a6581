# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.pooling import AvgPool1D as AvgPool1D
from paddle_jax.nn.layers.pooling import AvgPool2D as AvgPool2D
from paddle_jax.nn.layers.pooling import AvgPool3D as AvgPool3D
from paddle_jax.nn.layers.pooling import LPPool1D as LPPool1D
from paddle_jax.nn.layers.pooling import LPPool1D as _LPPool1d
LPPool1d = _LPPool1d
from paddle_jax.nn.layers.pooling import LPPool2D as LPPool2D
from paddle_jax.nn.layers.pooling import LPPool2D as _LPPool2d
LPPool2d = _LPPool2d
from paddle_jax.nn.layers.pooling import MaxPool1D as MaxPool1D
from paddle_jax.nn.layers.pooling import MaxPool2D as MaxPool2D
from paddle_jax.nn.layers.pooling import MaxPool3D as MaxPool3D
def __getattr__(name: str) -> Any: ...
