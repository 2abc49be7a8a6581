# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.ops.tiling import broadcast_shape as broadcast_shape
from paddle_jax.ops.tiling import broadcast_shapes as broadcast_shapes
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
def broadcast_to(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'The same as `expand`.'
def cartesian_prod(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each way to pick one element from each vector.'
def expand(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: "A copy of `x` broadcast to `shape`, in which -1 keeps an axis's size."
def expand_as(x: Tensor, y: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.'
def flip(x: Tensor, axis: int | Sequence[int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Reverse the order along the given axes.'
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None, out: Any = None) -> list[Tensor]: 'One grid of coordinates for each vector; `indexing="xy"` swaps the first two axes.'
def repeat_interleave(x: Tensor, repeats: Any, axis: int | None = None, name: str | None = None, *, output_size: int | None = None, out: Any = None) -> Tensor: 'Each slice along `axis`, or each element, repeated in its place; `repeats` is one count or one for each.'
def reverse(x: Tensor, axis: int | Sequence[int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Reverse the order along the given axes.'
def roll(x: Tensor, shifts: Any, axis: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Shift along each axis, wrapping around; without `axis`, shift the flattened elements.'
def rot90(x: Tensor, k: int = 1, axes: int | Sequence[int] | Tensor = ..., name: str | None = None, *, out: Any = None) -> Tensor: 'Turn `k` quarter turns from the first of `axes` towards the second.'
def tile(x: Tensor, repeat_times: int | Sequence[int] | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Whole copies of `x` side by side; `repeat_times` lines up with the last axes.'
def __getattr__(name: str) -> Any: ...
