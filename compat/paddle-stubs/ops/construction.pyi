# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def assign(x: Any, output: Tensor | None = None, *, out: Any = None) -> Tensor: 'A copy of `x`, written to `output` if given.'
def cast(x: Tensor, dtype: Any, *, out: Any = None) -> Tensor: 'A copy of `x` in another dtype. Floats are truncated to integers.'
def clone(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy that keeps the gradient flowing.'
from paddle_jax.ops.construction import from_numpy as from_numpy
def is_tensor(x: Any, *, out: Any = None) -> bool: 'Whether `x` is a Tensor.'
def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: bool = True, *, out: Any = None) -> Tensor: 'A new tensor holding a copy of `data`. Python floats become float32; arrays keep their dtype.'
def __getattr__(name: str) -> Any: ...
