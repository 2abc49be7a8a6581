"""Activations of the stored values, and attention over a sparse pattern."""

import math

import numpy as np

from .... import ops
from ...._core.dispatch import checks
from ...._core.dispatch.convert import from_host
from ...._core.tensor import Tensor
from ....nn import functional as F
from ..._elementwise import on_values
from ..._products import masked_matmul, matmul, rows_and_columns
from ..._tensor import SparseTensor, distinct, pooled, sparse, take

relu, relu6 = on_values(F.relu), on_values(F.relu6)


def leaky_relu(x: SparseTensor, negative_slope: float = 0.01, name: str | None = None) -> SparseTensor:
    """`leaky_relu` of each stored value."""
    return sparse("leaky_relu", x)._with_values(F.leaky_relu(x._values, negative_slope))


def _softmax_by_group(values: Tensor, groups: Tensor, count: int) -> Tensor:
    weights = (values - take(pooled(values.detach(), groups, count, "max"), groups)).exp()
    return weights / take(pooled(weights, groups, count), groups)


def softmax(x: SparseTensor, axis: int = -1, name: str | None = None) -> SparseTensor:
    """The softmax along `axis` of the stored entries; the others count as `-inf`."""
    sizes, axis = sparse("softmax", x)._sparse_shape, checks.axis_index(axis, x.ndim, "softmax")
    if axis >= len(sizes):
        return x._with_values(F.softmax(x._values, axis - len(sizes) + 1))
    if x.is_sparse_csr() and axis == x.ndim - 1:
        return x._with_values(_softmax_by_group(x._values, rows_and_columns(x)[0], math.prod(sizes[:-1])))
    others = x._coordinates() * (np.arange(len(sizes)) != axis)[:, None]
    lines, groups = distinct(others, sizes)
    return x._with_values(_softmax_by_group(x._values, from_host(groups), lines.shape[1]))


def attention(
    query: Tensor, key: Tensor, value: Tensor, sparse_mask: SparseTensor, key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None, name: str | None = None,
) -> Tensor:  # fmt: skip
    """Scaled dot-product attention of `[batch, heads, length, width]` inputs, only where `sparse_mask` stores.

    `sparse_mask` is `[batch * heads, length, length]`. A 0 in `key_padding_mask`, `[batch, length]`, or in
    `attn_mask`, `[length, length]`, removes a position too. A query that sees no key gives zeros.
    """
    if not query.ndim == key.ndim == value.ndim == 4:
        raise ValueError(
            "(InvalidArgument) attention: query, key and value must be [batch, heads, length, width]."
        )
    batch, heads, length, width = query.shape
    scores = masked_matmul(query.flatten(0, 1), key.flatten(0, 1).mT, sparse_mask)._values / math.sqrt(width)
    matrix, row, column = sparse_mask._indices.astype("int64").unbind(0)
    is_hidden = ops.zeros_like(row, "bool")
    for mask, rows, count in ((key_padding_mask, matrix // heads, batch), (attn_mask, row, length)):
        if mask is not None:
            if mask.shape != [count, key.shape[2]]:
                raise ValueError(
                    f"(InvalidArgument) attention: a mask must be {[count, key.shape[2]]}, got {mask.shape[:]}."
                )
            is_hidden = is_hidden | (take(mask.flatten(), rows * key.shape[2] + column) == 0)
    scores = scores.masked_fill(is_hidden, ops.finfo(scores.dtype).min)
    weights = _softmax_by_group(scores, matrix * length + row, batch * heads * length).masked_fill(is_hidden, 0.0)
    return matmul(sparse_mask._with_values(weights), value.flatten(0, 1)).reshape(
        [batch, heads, length, value.shape[3]]
    )
