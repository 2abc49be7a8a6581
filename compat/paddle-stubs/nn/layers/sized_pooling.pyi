# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool1D as AdaptiveAvgPool1D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool1D as _AdaptiveAvgPool1d
AdaptiveAvgPool1d = _AdaptiveAvgPool1d
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool2D as _AdaptiveAvgPool2d
AdaptiveAvgPool2d = _AdaptiveAvgPool2d
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool3D as AdaptiveAvgPool3D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool3D as _AdaptiveAvgPool3d
AdaptiveAvgPool3d = _AdaptiveAvgPool3d
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool1D as AdaptiveMaxPool1D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool1D as _AdaptiveMaxPool1d
AdaptiveMaxPool1d = _AdaptiveMaxPool1d
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool2D as AdaptiveMaxPool2D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool2D as _AdaptiveMaxPool2d
AdaptiveMaxPool2d = _AdaptiveMaxPool2d
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool3D as AdaptiveMaxPool3D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool3D as _AdaptiveMaxPool3d
AdaptiveMaxPool3d = _AdaptiveMaxPool3d
from paddle_jax.nn.layers.sized_pooling import FractionalMaxPool2D as FractionalMaxPool2D
from paddle_jax.nn.layers.sized_pooling import FractionalMaxPool3D as FractionalMaxPool3D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool1D as MaxUnPool1D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool2D as MaxUnPool2D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool3D as MaxUnPool3D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool1D as _MaxUnpool1d
MaxUnpool1d = _MaxUnpool1d
from paddle_jax.nn.layers.sized_pooling import MaxUnPool2D as _MaxUnpool2d
MaxUnpool2d = _MaxUnpool2d
from paddle_jax.nn.layers.sized_pooling import MaxUnPool3D as _MaxUnpool3d
MaxUnpool3d = _MaxUnpool3d
def __getattr__(name: str) -> Any: ...
