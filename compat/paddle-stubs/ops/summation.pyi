# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def einsum(equation: str, *operands: Tensor, out: Any = None) -> Tensor: 'Sums of products over the axes whose labels the result lacks, as in `einsum("ij,jk->ik", a, b)`.'
def __getattr__(name: str) -> Any: ...
