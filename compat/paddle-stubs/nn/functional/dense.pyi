# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def bilinear(x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`x1 @ weight[k] @ x2 + bias[0, k]` for each row and output feature `k`.'
def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-08, *, out: Any = None) -> Tensor: '`x1 . x2 / max(|x1| * |x2|, eps)` along `axis`, after broadcasting.'
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1, *, out: Any = None) -> Tensor: 'Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal.'
def embedding(x: Tensor, weight: Tensor, padding_idx: int | None = None, max_norm: float | None = None, norm_type: float = 2.0, sparse: bool = False, scale_grad_by_freq: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The rows of `weight` that `x` names; zeros for `padding_idx`. The gradient is dense even if `sparse`.'
def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: float, norm_type: float = 2.0, *, out: Any = None) -> Tensor: 'Shrink the rows of `weight` that `x` names to a norm of at most `max_norm`, unseen by autograd.'
def label_smooth(label: Tensor, prior_dist: Tensor | None = None, epsilon: float = 0.1, name: str | None = None, *, out: Any = None) -> Tensor: '`(1 - epsilon) * label + epsilon * prior_dist`; the prior is uniform over the last axis by default.'
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`x @ weight + bias`; the weight is `[in_features, out_features]`.'
def normalize(x: Tensor, p: float = 2, axis: int = 1, epsilon: float = 1e-12, out: Tensor | None = None, name: str | None = None) -> Tensor: '`x / max(norm, epsilon)`, with the `p`-norm taken along `axis`.'
def one_hot(x: Tensor, num_classes: int | Tensor = -1, name: str | None = None, *, out: Any = None) -> Tensor: 'A float32 tensor with a new last axis that is 1 at `x`. With -1, there are `max(x) + 1` classes.'
def pairwise_distance(x: Tensor, y: Tensor, p: float = 2.0, epsilon: float = 1e-06, keepdim: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm of `x - y + epsilon` along the last axis.'
def pdist(x: Tensor, p: float = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The `p`-norm distance between each pair of rows of a matrix, in the order of `triu_indices`.'
def sequence_mask(x: Tensor, maxlen: int | Tensor | None = None, dtype: Any = 'int64', name: str | None = None, *, out: Any = None) -> Tensor: 'For each length in `x`, that many ones and then zeros, up to `maxlen` or the longest length.'
def __getattr__(name: str) -> Any: ...
