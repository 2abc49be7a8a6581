"""Norms and distances. Their gradient is zero, not NaN, where they are zero."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.dispatch.checks import axis_index
from .._core.dispatch.convert import as_tensor, int_tuple
from .._core.dispatch.op import Array, Ints, Scalar, namespace, op
from .._core.dispatch.registry import api, delivered
from .._core.dtypes import DTypeLike
from .._core.ir.value import Shape
from .._core.tensor import Tensor
from .factorizations import without_nan

__all__ = ["cdist", "dist", "norm", "pdist", "renorm"]


def _magnitude(name: str, x: Array) -> Array:
    """`abs(x)` in at least float32, with a gradient of zero at zero."""
    if x.dtype not in dtypes.INEXACT:
        raise RuntimeError(f"(NotFound) {name} needs a floating-point input, got {x.dtype.name}; use astype().")
    x = x if x.dtype.itemsize > 2 else x.astype(dtypes.FLOAT32)
    return abs(x) if type(x) is np.ndarray or x.dtype.kind == "c" else x * jnp.sign(x)


def _power(x: Array, exponent: float) -> Array:
    if namespace(x) is np:
        return x**exponent
    return jnp.where(x == 0, 0.0 if exponent > 0 else np.inf, jnp.where(x == 0, 1, x) ** exponent)


def _extreme(size: Array, largest: bool, axes: Any, keepdim: bool) -> Array:
    """The maximum or minimum. As in Paddle's norms, each of several ties gets the whole gradient."""
    if namespace(size) is np:
        return (size.max if largest else size.min)(axes, keepdims=keepdim)
    fixed = lax.stop_gradient(size)
    extreme = (fixed.max if largest else fixed.min)(axes, keepdims=True)
    change = jnp.where((fixed == extreme) & jnp.isfinite(fixed), size - fixed, 0).sum(axes, keepdims=keepdim)
    return extreme.reshape(change.shape) + change


def _real(dtype: np.dtype) -> np.dtype:
    return np.finfo(dtype).dtype if dtype.kind == "c" else dtype


def _p_norm(name: str, x: Array, p: float, axes: Any, keepdim: bool = False) -> Array:
    size = _magnitude(name, x)
    if p == 2:
        real = size if x.dtype.kind == "c" else x.astype(size.dtype)  # x * x has a second derivative at zero
        result = _power((real * real).sum(axes, keepdims=keepdim), 0.5)
    elif math.isinf(p):
        result = _extreme(size, p > 0, axes, keepdim) if x.size else size.sum(axes, keepdims=keepdim)
    elif p in (0, 1):
        result = (size if p else size != 0).sum(axes, keepdims=keepdim)
    else:
        result = _power(_power(size, p).sum(axes, keepdims=keepdim), 1 / p)
    return result.astype(_real(x.dtype))


@op(host=True)
def _vector_norm(x: Array, p: float, axis: Ints | None, keepdim: bool) -> Array:
    axes = tuple(axis_index(each, x.ndim, "norm") for each in axis or ())
    return _p_norm("norm", x, p, axes if axes and x.ndim else None, keepdim)


@api
def vector_norm(
    x: Tensor, p: float = 2.0, axis: Any = None, keepdim: bool = False, name: str | None = None, *,
    dtype: DTypeLike | None = None,
) -> Tensor:  # fmt: skip
    """`sum(abs(x) ** p) ** (1 / p)` over `axis`, by default all axes; `p=0` counts the non-zero elements."""
    if isinstance(p, str):
        raise ValueError(f"The order of a vector norm is a number, got {p!r}.")
    return _vector_norm(x if dtype is None else as_tensor(x).astype(dtype), p, axis, keepdim)


def norm_of_matrices(x: Array, p: Any) -> Array:
    """The norm over the last two axes."""
    if p == "fro":
        return _p_norm("matrix_norm", x, 2, (-2, -1))
    if p in ("nuc", 2, -2):
        values = jnp.linalg.svd(x, compute_uv=False)
        return values.sum(-1) if p == "nuc" else values[..., 0 if p > 0 else -1]
    if p not in (1, -1, math.inf, -math.inf):
        raise ValueError(f"The order of a matrix norm is 'fro', 'nuc', +-1, +-2 or +-inf, got {p!r}.")
    sums = _p_norm("matrix_norm", x, 1, -2 if abs(p) == 1 else -1)
    return sums.max(-1) if p > 0 else sums.min(-1)


@op
def _matrix_norm(x: Array, p: Any, axis: Ints, keepdim: bool) -> Array:
    if len(axis) != 2:
        raise ValueError(f"matrix_norm takes two axes, got {list(axis)}.")
    axes: Shape = tuple(axis_index(each, x.ndim, "matrix_norm") for each in axis)
    result = norm_of_matrices(jnp.moveaxis(x, axes, (-2, -1)), p)
    return jnp.expand_dims(result, axes) if keepdim else result


@api
def matrix_norm(
    x: Tensor,
    p: Any = "fro",
    axis: Any = [-2, -1],  # noqa: B006
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The "fro" or "nuc" norm, or the largest column sum (1), singular value (2) or row sum (inf).

    A negative order takes the smallest instead.
    """
    return _matrix_norm(without_nan("matrix_norm", x) if p in ("nuc", 2, -2) else x, p, axis, keepdim)


@api(method=True)
def norm(
    x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False, out: Tensor | None = None,
    dtype: DTypeLike | None = None, name: str | None = None,
) -> Tensor:  # fmt: skip
    """`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.

    Args:
        p: A number, `inf`, "fro" or "nuc". Over two axes 2 is the largest singular value; write "fro" for the root
            of the sum of squares.
        axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.
        keepdim: Keep each reduced axis, with size 1.
        out: A tensor to write the result to.
        dtype: What to cast `x` to first.

    Example:
        >>> paddle.norm(paddle.to_tensor([3.0, 4.0])).item()
        5.0
    """
    x, axes = as_tensor(x), () if axis is None else int_tuple(axis)
    x = x if dtype is None else x.astype(dtype)
    if p == "nuc" or (len(axes) == 2 and p != "fro"):
        result = matrix_norm(x, 2 if p is None else p, axes or range(x.ndim), keepdim)
    else:
        result = vector_norm(x, 2.0 if p is None or p == "fro" else p, axes, keepdim)
    return delivered(result, out)


@op(method=True, promote=True, host=True)
def dist(x: Array, y: Array, p: float = 2, name: str | None = None) -> Array:
    """The `p`-norm of all of `x - y`."""
    return _p_norm("dist", namespace(x).asarray(x - y), p, None)


@op(method=True, promote=True)
def cdist(
    x: Array, y: Array, p: float = 2.0, compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
    name: str | None = None,
) -> Array:  # fmt: skip
    """The `p`-norm distance from each row of `x` to each row of `y`.

    For `p=2`, a matrix product is faster but loses digits between near rows; by default it is used above 25 rows.
    """
    modes = ("donot_use_mm_for_euclid_dist", "use_mm_for_euclid_dist", "use_mm_for_euclid_dist_if_necessary")
    if compute_mode not in modes or p < 0 or min(x.ndim, y.ndim) < 2 or x.shape[-1] != y.shape[-1]:
        raise AssertionError(
            f"cdist takes rows of one length, p >= 0 and a compute_mode among {modes}; got shapes {list(x.shape)} "
            f"and {list(y.shape)}, p={p} and {compute_mode!r}."
        )
    many = max(x.shape[-2], y.shape[-2]) > 25
    if p == 2 and (compute_mode == modes[1] or (compute_mode == modes[2] and many)):
        squares = (x * x).sum(-1)[..., None] + (y * y).sum(-1)[..., None, :] - 2 * x @ y.mT
        return _power(jnp.maximum(squares, 0), 0.5)
    return _p_norm("cdist", x[..., None, :] - y[..., None, :, :], p, -1)


@op
def pdist(x: Array, p: float = 2.0, name: str | None = None) -> Array:
    """The `p`-norm distance between each pair of rows of a matrix, in the order of `triu_indices`."""
    if x.ndim != 2:
        raise AssertionError(f"pdist takes a matrix, got shape {list(x.shape)}.")
    first, second = np.triu_indices(len(x), 1)
    return _p_norm("pdist", x[first] - x[second], p, -1)


@op(method=True, inplace=True)
def renorm(x: Array, p: float, axis: int, max_norm: Scalar) -> Array:
    """Scale each slice along `axis` whose `p`-norm exceeds `max_norm` down to that norm."""
    axis = axis_index(axis, x.ndim, "renorm")
    norms = _p_norm("renorm", x, p, tuple(each for each in range(x.ndim) if each != axis), True)
    return jnp.where(norms > max_norm, x * max_norm / jnp.where(norms > max_norm, norms, 1), x)
