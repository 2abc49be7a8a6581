# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.compat.nn.functional import linear as linear
from paddle_jax.compat.nn.functional import pad as pad
from paddle_jax.compat.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
def softmax(input: Tensor, dim: int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
from paddle_jax.compat.nn.functional import unfold as unfold
def __getattr__(name: str) -> Any: ...
