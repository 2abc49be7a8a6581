# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def bincount(x: Tensor, weights: Tensor | None = None, minlength: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'How often each of 0, 1, 2, ... occurs in the 1-D tensor `x`, or the sum of its `weights`.'
def histogram(input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0, weight: Tensor | None = None, density: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Counts in equal bins over `[min, max]`, or over the data if those are equal. Weights give float32.'
def histogram_bin_edges(input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `bins + 1` float32 edges of equal bins over `[min, max]`, or over the data if those are equal.'
def histogramdd(x: Tensor, bins: Any = 10, ranges: Sequence[float] | None = None, density: bool = False, weights: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, list[Tensor]]: 'The histogram of the points in the last axis of `x`, and its edges.'
def __getattr__(name: str) -> Any: ...
