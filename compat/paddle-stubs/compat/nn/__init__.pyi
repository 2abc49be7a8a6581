# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import functional as functional
from paddle_jax.compat.nn._layers import AvgPool1D as AvgPool1D
from paddle_jax.compat.nn._layers import AvgPool1D as _AvgPool1d
AvgPool1d = _AvgPool1d
from paddle_jax.compat.nn._layers import AvgPool2D as AvgPool2D
from paddle_jax.compat.nn._layers import AvgPool2D as _AvgPool2d
AvgPool2d = _AvgPool2d
from paddle_jax.compat.nn._layers import AvgPool3D as AvgPool3D
from paddle_jax.compat.nn._layers import AvgPool3D as _AvgPool3d
AvgPool3d = _AvgPool3d
from paddle_jax.compat.nn._layers import Linear as Linear
from paddle_jax.compat.nn._attention import MultiheadAttention as MultiheadAttention
from paddle_jax.compat.nn._layers import Softmax as Softmax
from paddle_jax.compat.nn._layers import Unfold as Unfold
def __getattr__(name: str) -> Any: ...
