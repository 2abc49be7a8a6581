"""Softmax, which `nn.functional` offers under other argument names."""

import numpy as np

from .._core.dispatch.checks import axis_index, floating_only
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._numerics import constant, widened

__all__ = ["softmax"]


def shifted(x: Array, axis: int | None) -> Array:
    """`x` less its maximum along `axis`, so that its exponential cannot overflow."""
    return x - constant(x).max(axis, keepdims=True, initial=-float("inf"))


def probabilities(x: Array, axis: int | None) -> Array:
    weights = namespace(x).exp(shifted(x, axis))
    return weights / weights.sum(axis, keepdims=True)


def _softmax_on_host(x: Array, axis: int) -> Array:
    if x.dtype.kind != "f" or not x.ndim or not x.size:
        return _softmax.__wrapped__(x, axis)
    weights = x - np.maximum.reduce(x, axis, keepdims=True)
    np.exp(weights, weights)
    return np.divide(weights, np.add.reduce(weights, axis, keepdims=True), weights)


@op(host=_softmax_on_host, saves="output")
def _softmax(x: Array, axis: int) -> Array:
    floating_only("softmax", x)
    axis = axis_index(axis, x.ndim, "softmax")
    return probabilities(widened(x), axis if x.ndim else None).astype(x.dtype, copy=False)


@api(method=True)
def softmax(input: Tensor, dim: int | None = None, dtype: DTypeLike | None = None) -> Tensor:
    """`exp(input)` scaled to sum to 1 along `dim`: by default 0 for up to one axis or for three, else 1."""
    if dim is None:
        dim = 0 if input.ndim in (0, 1, 3) else 1
    return _softmax(input if dtype is None else input.astype(dtype), dim)
