# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import functional as functional
from paddle_jax.sparse.nn._layers import BatchNorm as BatchNorm
from paddle_jax.sparse.nn._layers import Conv2D as Conv2D
from paddle_jax.sparse.nn._layers import Conv3D as Conv3D
from paddle_jax.sparse.nn._layers import LeakyReLU as LeakyReLU
from paddle_jax.sparse.nn._layers import MaxPool3D as MaxPool3D
from paddle_jax.sparse.nn._layers import ReLU as ReLU
from paddle_jax.sparse.nn._layers import ReLU6 as ReLU6
from paddle_jax.sparse.nn._layers import Softmax as Softmax
from paddle_jax.sparse.nn._layers import SubmConv2D as SubmConv2D
from paddle_jax.sparse.nn._layers import SubmConv3D as SubmConv3D
from paddle_jax.sparse.nn._layers import SyncBatchNorm as SyncBatchNorm
def __getattr__(name: str) -> Any: ...
