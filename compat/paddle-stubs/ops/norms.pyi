# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def cdist(x: Tensor, y: Tensor, p: float = 2.0, compute_mode: str = 'use_mm_for_euclid_dist_if_necessary', name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance from each row of `x` to each row of `y`.'
def dist(x: Tensor, y: Tensor, p: float = 2, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm of all of `x - y`.'
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.'
def pdist(x: Tensor, p: float = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance between each pair of rows of a matrix, in the order of `triu_indices`.'
def renorm(x: Tensor, p: float, axis: int, max_norm: float | Tensor, *, out: Any = None) -> Tensor: 'Scale each slice along `axis` whose `p`-norm exceeds `max_norm` down to that norm.'
def __getattr__(name: str) -> Any: ...
