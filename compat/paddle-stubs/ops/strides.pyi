# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def as_complex(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the pairs along the last axis as complex numbers.'
def as_real(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of complex numbers as pairs along a new last axis.'
def as_strided(x: Tensor, shape: Any, stride: Any, offset: int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the storage behind `x`. As in Paddle, `stride` counts elements but `offset` counts bytes.'
def unfold(x: Tensor, axis: int, size: int, step: int, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of the windows of `size` that start every `step` along `axis`; a new last axis runs over each.'
def view(x: Tensor, shape_or_dtype: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'A view of `x` with another shape, or of its bytes in another dtype. Unlike `reshape`, it never copies.'
def view_as(x: Tensor, other: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`view` with the shape of `other`.'
def view_as_complex(input: Tensor, *, out: Any = None) -> Tensor: "`as_complex` under PyTorch's name."
def view_as_real(input: Tensor, *, out: Any = None) -> Tensor: "`as_real` under PyTorch's name."
def __getattr__(name: str) -> Any: ...
