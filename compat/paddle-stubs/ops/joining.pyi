# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def cat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def chunk(x: Tensor, chunks: int, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of `chunks` equal parts.'
def column_stack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, with vectors as columns.'
def concat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def concatenate(x: Sequence[Tensor], axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one dtype along an existing axis.'
def dsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 2.'
def dstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 2, after `atleast_3d`.'
def hsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 1, or along a vector.'
def hstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 1, or vectors end to end.'
def row_stack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 0, with vectors as rows.'
def split(x: Tensor, num_or_sections: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of equal parts, or of parts with the given sizes, of which one may be -1.'
def stack(x: Sequence[Tensor], axis: int = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'Join tensors of one shape and dtype along a new axis.'
def tensor_split(x: Tensor, num_or_indices: Any, axis: int = 0, name: str | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of a number of parts, the first ones longer by one if need be, or views between indices.'
def unbind(input: Tensor, axis: int = 0, *, out: Any = None) -> list[Tensor]: 'Views of the slices along `axis`, without that axis.'
def unstack(x: Tensor, axis: int = 0, num: int | None = None, *, out: Any = None) -> list[Tensor]: 'Copies of the slices along `axis`, without that axis.'
def vsplit(x: Tensor, num_or_indices: Any, name: str | None = None, *, out: Any = None) -> list[Tensor]: '`tensor_split` along axis 0 of a tensor with at least two.'
def vstack(x: Sequence[Tensor], name: str | None = None, *, out: Any = None) -> Tensor: 'Join along axis 0, with vectors as rows.'
def __getattr__(name: str) -> Any: ...
