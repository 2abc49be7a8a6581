# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def expm1(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`expm1` of each element. Integers are computed in float32.\n\nArgs:\n    x: A tensor of any shape, which the result keeps. A real number outside the domain gives NaN.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.expm1(paddle.to_tensor(0.5)).item(), 3)\n    0.649'
def logsumexp(x: Tensor, axis: int | Sequence[int] | Tensor | None = None, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.\n\nArgs:\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n\nExample:\n    >>> round(paddle.logsumexp(paddle.to_tensor([1000.0, 1000.0])).item(), 2)\n    1000.69'
def softmax(input: Tensor, dim: int | None = None, dtype: Any = None, *, out: Any = None) -> Tensor: '`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1.'
def __getattr__(name: str) -> Any: ...
