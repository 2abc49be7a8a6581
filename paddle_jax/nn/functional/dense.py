"""Linear maps, table look-ups, and small functions of vectors and labels."""

import inspect
import math

import jax.numpy as jnp
import numpy as np

from ..._core import dtypes
from ..._core.access import array_of, dtype_of, held_value, is_stopped, shape_of, value_of, view_of
from ..._core.autograd.sparse import looked_up
from ..._core.base import meshes
from ..._core.base.recorder import current
from ..._core.dispatch import mutation, patches
from ..._core.dispatch.checks import axis_index, floating_only, in_bounds, same_dtype
from ..._core.dispatch.convert import as_tensor, from_host
from ..._core.dispatch.indexing import changed_at
from ..._core.dispatch.interception import using_policy
from ..._core.dispatch.op import Array, Scalar, namespace, op
from ..._core.dispatch.registry import api
from ..._core.dtypes import DTypeLike
from ..._core.runtime.grad_mode import grad_mode, is_grad_enabled
from ..._core.tensor import Tensor
from ...ops import diag_embed, pdist
from ._numerics import constant, float_op, like, p_norm, widened

__all__ = [
    "bilinear", "cosine_similarity", "diag_embed", "embedding", "embedding_renorm_", "label_smooth", "linear",
    "normalize", "one_hot", "pairwise_distance", "pdist", "sequence_mask",
]  # fmt: skip


def _linear_on_host(x: Array, weight: Array, bias: Array | None, name: str | None) -> Array:
    dtype = weight.dtype
    if not (x.dtype is dtype and weight.ndim == 2 and x.size and x.ndim and x.shape[-1] == len(weight)):
        return inspect.unwrap(linear)(x, weight, bias)
    if bias is not None and (bias.dtype is not dtype or bias.shape != weight.shape[1:]):
        return inspect.unwrap(linear)(x, weight, bias)
    # NumPy is quickest on plain vectors. But `dot` takes a lone zero for a reason to skip a NaN.
    result = x.ravel().dot(weight) if x.size == len(weight) > 1 else x.reshape(-1, len(weight)) @ weight
    if bias is not None:
        result += bias
    return result.reshape(x.shape[:-1] + weight.shape[1:])


@op(host=_linear_on_host, work=lambda x, weight, bias, name: x.size * weight.shape[-1] / 256)
def linear(x: Array, weight: Array, bias: Array | None = None, name: str | None = None) -> Array:
    """`x @ weight + bias`; the weight is `[in_features, out_features]`.

    Args:
        x: `[..., in_features]`, of the weight's dtype.
        bias: `[out_features]`, or None.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.linear(paddle.ones([1, 3]), paddle.ones([3, 2]), paddle.ones([2])).tolist()
        [[4.0, 4.0]]
    """
    if x.dtype != weight.dtype:
        same_dtype("linear", x, weight)
    if not x.ndim or not weight.ndim or x.shape[-1] != weight.shape[-2:][0]:
        raise ValueError(
            f"(InvalidArgument) linear: an input of shape {list(x.shape)} does not fit a weight of shape "
            f"{list(weight.shape)}; its last axis must be the weight's first."
        )
    if x.ndim <= 2 or weight.ndim != 2:
        return x @ weight if bias is None else x @ weight + like(bias, x)
    # One plain matrix product is faster than a batched one, above all for the weight's gradient.
    rows = x.reshape(math.prod(x.shape[:-1]), x.shape[-1]) @ weight
    shape = (*x.shape[:-1], weight.shape[1])
    if bias is None:
        return rows.reshape(shape)
    return (rows + like(bias, x)).reshape(shape) if bias.ndim <= 1 else rows.reshape(shape) + like(bias, x)


@op
def bilinear(x1: Array, x2: Array, weight: Array, bias: Array | None = None, name: str | None = None) -> Array:
    """`x1 @ weight[k] @ x2 + bias[0, k]` for each row and output feature `k`."""
    same_dtype("bilinear", x1, x2, weight, bias)
    if (
        x1.ndim != 2
        or x2.ndim != 2
        or x1.shape[0] != x2.shape[0]
        or weight.shape[1:] != (x1.shape[1], x2.shape[1])
    ):
        raise ValueError(
            "(InvalidArgument) bilinear takes shapes [n, a], [n, b] and [out, a, b], got "
            f"{list(x1.shape)}, {list(x2.shape)} and {list(weight.shape)}."
        )
    product = jnp.einsum("na,kab,nb->nk", x1, weight, x2)
    return product if bias is None else product + bias


def _look_up_on_host(x: Array, weight: Array, padding_idx: int | None, scale_grad_by_freq: bool) -> Array:
    rows = weight.take(x, 0)
    if padding_idx is not None:
        rows[x == padding_idx] = 0
    return rows


@op(host=_look_up_on_host, work=lambda x, weight, *_: x.size * weight.shape[1] / 4, saves="nothing")
def _embedding(x: Array, weight: Array, padding_idx: int | None, scale_grad_by_freq: bool) -> Array:
    rows = jnp.take(weight, x, 0, mode="clip")
    if scale_grad_by_freq:
        counts = jnp.zeros(weight.shape[0], dtypes.FLOAT32).at[x].add(1)
        rows = constant(rows) + (rows - constant(rows)) * like(1 / counts[x][..., None], rows)
    return rows if padding_idx is None else jnp.where((x == padding_idx)[..., None], 0, rows)


@op(differentiable=False)
def _renormed(x: Array, weight: Array, max_norm: Scalar, norm_type: float) -> Array:
    rows = widened(weight[x])
    norms = p_norm(rows, norm_type, -1, keepdims=True)
    return weight.at[x].set(like(rows * jnp.where(norms > max_norm, max_norm / (norms + 1e-7), 1), weight))


def _row_count(weight: Tensor) -> int:
    shape = shape_of(weight)
    if len(shape) != 2:
        raise ValueError(f"(InvalidArgument) embedding: weight must have two axes, got shape {list(shape)}.")
    return shape[0]


def _ids(x: Tensor, rows: int) -> Tensor:
    return in_bounds(as_tensor(x), 0, rows, "embedding: an id", ValueError)


def padding_row(padding_idx: int | None, rows: int) -> int | None:
    if padding_idx is not None and not -rows <= padding_idx < rows:
        raise ValueError(f"embedding: padding_idx must be in [{-rows}, {rows}), got {padding_idx}.")
    return None if padding_idx is None else padding_idx % rows


@api
def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: float, norm_type: float = 2.0) -> Tensor:
    """Shrink the rows of `weight` that `x` names to a norm of at most `max_norm`, unseen by autograd."""
    ids = _ids(x, _row_count(weight))
    with grad_mode(False):
        few = changed_at(weight, [ids], 0, ids, lambda part, among: _renormed(among, part, max_norm, norm_type))
        mutation.assign(weight, _renormed(ids, weight, max_norm, norm_type) if few is None else few)
    return weight


@api
def embedding(
    x: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    sparse: bool = False,
    scale_grad_by_freq: bool = False,
    name: str | None = None,
) -> Tensor:
    """The rows of `weight` that `x` names; zeros for `padding_idx`.

    With `sparse`, the gradient is kept as those rows, and an optimizer's step costs by them. It reads as dense.

    Args:
        x: Integer ids `[...]`, which give `[..., size]`.
        weight: The table, `[rows, size]`.
        padding_idx: An id that gives zeros; a negative one counts from the end.
        max_norm, norm_type: Rows that are looked up are first scaled down, in place, to at most this norm of this
            order.
        scale_grad_by_freq: Divide each row's gradient by how often its id occurs.
        out: A tensor to write the result to.

    Example:
        >>> table = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
        >>> paddle.nn.functional.embedding(paddle.to_tensor([1, 0]), table, padding_idx=0).tolist()
        [[3.0, 4.0], [0.0, 0.0]]
    """
    rows = _row_count(weight)
    if max_norm:
        embedding_renorm_(x, weight, max_norm, norm_type)
    ids, padding = _ids(x, rows), padding_row(padding_idx, rows)
    if sparse:
        goes_by_rows = not scale_grad_by_freq and _may_go_by_rows(ids, weight)
        if not is_stopped(weight) and is_grad_enabled():
            weight._has_sparse_gradient = not goes_by_rows  # so that lazy Adam finds the rows in a dense gradient
        if goes_by_rows:
            return _sparse_rows(ids, weight, padding)
    return _embedding(ids, weight, padding, scale_grad_by_freq)


def _may_go_by_rows(ids: Tensor, weight: Tensor) -> bool:
    """Ids that are still to be computed are worth a flush only for a large table."""
    if patches.is_recorded() or meshes.in_use or not weight.is_leaf or getattr(weight, "_has_master_grad", False):
        return False
    is_worth_it = (
        value_of(ids).data is not None or patches.size_in_bytes(held_value(weight)) >= patches.LARGE_BYTES
    )
    return is_worth_it and dtype_of(weight) in dtypes.FLOATS and 0 not in (*shape_of(ids), *shape_of(weight))


def _sparse_rows(ids: Tensor, weight: Tensor, padding: int | None) -> Tensor:
    positions = array_of(ids)
    if view_of(weight) is None and patches.is_kept_on_host(weight):
        found = held_value(weight).rows(positions)
        if padding is not None:
            found[positions == padding] = 0
        rows = from_host(found)
    else:
        with grad_mode(False), using_policy(None):
            rows = _embedding(ids, weight, padding, False)
    if not is_stopped(weight) and is_grad_enabled():
        rows = looked_up(weight, positions, rows, padding)
    if current.top.policy is None:
        return rows
    # Mixed precision treats these rows as it would have treated the table.
    each_once = from_host(np.arange(positions.size).reshape(positions.shape))
    return _embedding(each_once, rows.reshape([positions.size, -1]), None, False)


@op(host=True, work=lambda x, num_classes: x.size * num_classes)
def _one_hot(x: Array, num_classes: int) -> Array:
    return (x[..., None] == namespace(x).arange(num_classes)).astype(dtypes.FLOAT32)


@api
def one_hot(x: Tensor, num_classes: int | Tensor = -1, name: str | None = None) -> Tensor:
    """A float32 tensor with a new last axis that is 1 at `x`. With -1, there are `max(x) + 1` classes.

    Args:
        x: Integer classes in `[0, num_classes)`; others raise.
        num_classes: The new axis's size.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.one_hot(paddle.to_tensor([2, 0]), 3).tolist()
        [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
    """
    x, count = as_tensor(x), int(num_classes)
    if count == -1:
        count = int(array_of(x).max()) + 1
    return _one_hot(in_bounds(x, 0, count, "one_hot: a class", ValueError), count)


@op(host=True, work=lambda x, maxlen, dtype: x.size * maxlen, differentiable=False)
def _sequence_mask(x: Array, maxlen: int, dtype: np.dtype) -> Array:
    return (namespace(x).arange(maxlen) < x[..., None]).astype(dtype)


@api
def sequence_mask(
    x: Tensor, maxlen: int | Tensor | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> Tensor:
    """For each length in `x`, that many ones and then zeros, up to `maxlen` or the longest length."""
    width = -1 if maxlen is None else int(maxlen)
    if width < 0:
        width = int(array_of(x).max(initial=0))
    return _sequence_mask(x, width, dtypes.as_numpy(dtype))


@float_op()
def label_smooth(
    label: Array, prior_dist: Array | None = None, epsilon: float = 0.1, name: str | None = None
) -> Array:
    """`(1 - epsilon) * label + epsilon * prior_dist`; the prior is uniform over the last axis by default."""
    if not 0 <= epsilon <= 1:
        raise ValueError(f"label_smooth: epsilon must be in [0, 1], got {epsilon}.")
    prior = (
        1 / max(label.shape[-1] if label.ndim else 1, 1)
        if prior_dist is None
        else constant(prior_dist).reshape(-1)
    )
    return (1 - epsilon) * label + epsilon * prior


@float_op()
def _normalize(x: Array, p: float, axis: int, epsilon: float) -> Array:
    norm = p_norm(x, p, axis_index(axis, x.ndim, "normalize") if x.ndim else None, keepdims=True)
    return x / namespace(x).maximum(norm, epsilon)


@api
def normalize(
    x: Tensor,
    p: float = 2,
    axis: int = 1,
    epsilon: float = 1e-12,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`x / max(norm, epsilon)`, with the `p`-norm taken along `axis`.

    Args:
        axis: 1 by default, not the last.
        out: A tensor to write the result to.

    Example:
        >>> paddle.nn.functional.normalize(paddle.to_tensor([[3.0, 4.0]])).numpy().round(3)
        array([[0.6, 0.8]], dtype=float32)
    """
    result = _normalize(x, p, axis, epsilon)
    return result if out is None else mutation.write(out, result, may_resize=True)


@op(host=True, promote=True)
def cosine_similarity(x1: Array, x2: Array, axis: int = 1, eps: float = 1e-8) -> Array:
    """`x1 . x2 / max(|x1| * |x2|, eps)` along `axis`, after broadcasting."""
    floating_only("cosine_similarity", x1)
    xp = namespace(x1)
    a, b = xp.broadcast_arrays(widened(x1), widened(x2))
    axis = axis_index(axis, a.ndim, "cosine_similarity")
    squares = (a * a).sum(axis) * (b * b).sum(axis)
    return like((a * b).sum(axis) / xp.sqrt(xp.maximum(squares, eps * eps)), x1)


@float_op(promote=True)
def pairwise_distance(
    x: Array, y: Array, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
) -> Array:
    """The `p`-norm of `x - y + epsilon` along the last axis."""
    return p_norm(x - y + epsilon, p, -1, keepdim)
