# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def combinations(x: Tensor, r: int = 2, with_replacement: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each choice of `r` elements of a vector, in order.'
def gather(x: Tensor, index: Any, axis: Any = None, name: str | None = None, out: Tensor | None = None, *, dim: int | None = None) -> Tensor: "The slices along `axis` at `index`. `gather(x, dim, index)` is PyTorch's form: see `take_along_axis`."
def gather_nd(x: Tensor, index: Any, name: str | None = None, *, out: Any = None) -> Tensor: '`x[i, j, ...]` for each list of coordinates along the last axis of `index`.'
def index_sample(x: Tensor, index: Tensor, *, out: Any = None) -> Tensor: '`x[i, index[i, j]]` for matrices with the same number of rows.'
def index_select(x: Tensor, index: Any, axis: Any = 0, name: str | None = None, *, out: Any = None) -> Tensor: 'The slices along `axis` at `index`. The two may be given in either order.'
def masked_select(x: Tensor, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The elements where `mask` is true, as a vector; the two broadcast.'
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is row `i` of `inputs[index[i]]`.'
def shard_index(input: Tensor, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1, *, out: Any = None) -> Tensor: 'Positions within shard `shard_id` of `range(index_num)`, and `ignore_value` for those of other shards.'
def take(x: Tensor, index: Tensor, mode: str = 'raise', name: str | None = None, *, out: Any = None) -> Tensor: 'Elements of the flattened `x`. A position out of range will "raise", "wrap" around or "clip".'
def take_along_axis(arr: Tensor, indices: Tensor, axis: int, broadcast: bool = True, *, out: Any = None) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.'
def take_along_dim(arr: Tensor, indices: Tensor, axis: int, broadcast: bool = True, *, out: Any = None) -> Tensor: 'For each element of `indices`, that of `arr` at the same place but for its position along `axis`.'
def __getattr__(name: str) -> Any: ...
