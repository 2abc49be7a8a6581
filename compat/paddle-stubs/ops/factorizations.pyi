# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def cholesky(x: Tensor, upper: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The triangular `L` with `x = L @ L.H`, or `U` with `x = U.H @ U`. Only that triangle of `x` is read.'
def eigvalsh(x: Tensor, UPLO: str = 'L', name: str | None = None, *, out: Any = None) -> Tensor: 'The eigenvalues that `eigh` gives.'
def __getattr__(name: str) -> Any: ...
