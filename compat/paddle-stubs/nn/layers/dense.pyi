# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.dense import Bilinear as Bilinear
from paddle_jax.nn.layers.dense import CosineSimilarity as CosineSimilarity
from paddle_jax.nn.layers.dense import Embedding as Embedding
from paddle_jax.nn.layers.dense import Flatten as Flatten
from paddle_jax.nn.layers.dense import Identity as Identity
from paddle_jax.nn.layers.dense import Linear as Linear
from paddle_jax.nn.layers.dense import PairwiseDistance as PairwiseDistance
from paddle_jax.nn.layers.dense import Unflatten as Unflatten
def __getattr__(name: str) -> Any: ...
