# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.dropouts import AlphaDropout as AlphaDropout
from paddle_jax.nn.layers.dropouts import Dropout as Dropout
from paddle_jax.nn.layers.dropouts import Dropout2D as Dropout2D
from paddle_jax.nn.layers.dropouts import Dropout3D as Dropout3D
from paddle_jax.nn.layers.dropouts import FeatureAlphaDropout as FeatureAlphaDropout
def __getattr__(name: str) -> Any: ...
