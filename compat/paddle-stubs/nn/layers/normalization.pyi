# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.normalization import BatchNorm as BatchNorm
from paddle_jax.nn.layers.normalization import BatchNorm1D as BatchNorm1D
from paddle_jax.nn.layers.normalization import BatchNorm2D as BatchNorm2D
from paddle_jax.nn.layers.normalization import BatchNorm3D as BatchNorm3D
from paddle_jax.nn.layers.normalization import GroupNorm as GroupNorm
from paddle_jax.nn.layers.normalization import InstanceNorm1D as InstanceNorm1D
from paddle_jax.nn.layers.normalization import InstanceNorm2D as InstanceNorm2D
from paddle_jax.nn.layers.normalization import InstanceNorm3D as InstanceNorm3D
from paddle_jax.nn.layers.normalization import LayerNorm as LayerNorm
from paddle_jax.nn.layers.normalization import LocalResponseNorm as LocalResponseNorm
from paddle_jax.nn.layers.normalization import SpectralNorm as SpectralNorm
from paddle_jax.nn.layers.normalization import SyncBatchNorm as SyncBatchNorm
def __getattr__(name: str) -> Any: ...
