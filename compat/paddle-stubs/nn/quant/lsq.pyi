# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant.lsq import FakeQuantActLSQPlus as FakeQuantActLSQPlus
from paddle_jax.nn.quant.lsq import FakeQuantWeightLSQPlus as FakeQuantWeightLSQPlus
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax.nn.quant._fake import shared as shared
from paddle_jax.nn.quant._fake import statistic as statistic
def __getattr__(name: str) -> Any: ...
