# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def atleast_1d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a 0-D one made `[1]`; a list if there are several.'
def atleast_2d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n]`; a list if there are several.'
def atleast_3d(*inputs: Any, name: str | None = None, out: Any = None) -> Any: 'Each input with a vector made `[1, n, 1]` and a matrix `[m, n, 1]`; a list if there are several.'
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
def matrix_transpose(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Swap the last two axes.'
def moveaxis(x: Tensor, source: Any, destination: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Move the `source` axes to the positions `destination`; the others keep their order.'
def permute(input: Tensor, dims: Any, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `dims[i]` of `input`.'
def ravel(input: Tensor, *, out: Any = None) -> Tensor: 'All the elements along one axis.'
def reshape(x: Tensor, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: "`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if `x` is contiguous."
def squeeze(x: Tensor, axis: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Drop those of the given axes, by default all, that have size 1.'
def swapaxes(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def swapdims(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def t(input: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The transpose of a matrix; a vector or a 0-D tensor stays as it is.'
def transpose(x: Tensor, perm: Any, name: Any = None, *, out: Any = None) -> Tensor: 'Axis `i` of the result is axis `perm[i]` of `x`. Given two ints instead, it swaps those axes.'
def unflatten(x: Tensor, axis: int, shape: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Spread `axis` over several of the given `shape`, in which -1 is inferred.'
def unsqueeze(x: Tensor, axis: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Insert an axis of size 1 at each given position, one after the other.'
def __getattr__(name: str) -> Any: ...
