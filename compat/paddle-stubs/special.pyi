# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def expm1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.'
def logsumexp(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
def softmax(input: Tensor, dim: int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
def __getattr__(name: str) -> Any: ...
