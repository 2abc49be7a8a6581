# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.images import ChannelShuffle as ChannelShuffle
from paddle_jax.nn.layers.images import Fold as Fold
from paddle_jax.nn.layers.images import PixelShuffle as PixelShuffle
from paddle_jax.nn.layers.images import PixelUnshuffle as PixelUnshuffle
from paddle_jax.nn.layers.images import Unfold as Unfold
from paddle_jax.nn.layers.images import Upsample as Upsample
from paddle_jax.nn.layers.images import UpsamplingBilinear2D as UpsamplingBilinear2D
from paddle_jax.nn.layers.images import UpsamplingBilinear2D as _UpsamplingBilinear2d
UpsamplingBilinear2d = _UpsamplingBilinear2d
from paddle_jax.nn.layers.images import UpsamplingNearest2D as UpsamplingNearest2D
from paddle_jax.nn.layers.images import UpsamplingNearest2D as _UpsamplingNearest2d
UpsamplingNearest2d = _UpsamplingNearest2d
def __getattr__(name: str) -> Any: ...
