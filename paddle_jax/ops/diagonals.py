"""Diagonals and triangles of matrices."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.dispatch import mutation
from .._core.dispatch.checks import axis_index, same_dtype
from .._core.dispatch.convert import from_host
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api
from .._core.dtypes import DTypeLike
from .._core.tensor import Tensor
from ._arguments import one_int

__all__ = [
    "block_diag", "diag", "diag_embed", "diagflat", "diagonal", "diagonal_scatter", "trace", "tril",
    "tril_indices", "triu", "triu_indices", "vander",
]  # fmt: skip


def _steps_above(name: str, x: Array) -> Array:
    """For each element of a matrix, the number of the diagonal that it lies on."""
    if x.ndim < 2:
        raise ValueError(f"(InvalidArgument) {name}: expected at least 2 axes, got shape {list(x.shape)}.")
    xp = namespace(x)
    return xp.arange(x.shape[-1], dtype=np.int32) - xp.arange(x.shape[-2], dtype=np.int32)[:, None]


@op(method=True, inplace=True, host=True, saves="nothing")
def tril(x: Array, diagonal: Scalar = 0, name: str | None = None) -> Array:
    """`x` with zeros above the given diagonal of its last two axes.

    Args:
        diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.
        out: A tensor to write the result to.

    Example:
        >>> paddle.tril(paddle.to_tensor([[1, 2], [3, 4]])).tolist()
        [[1, 0], [3, 4]]
    """
    return namespace(x).where(_steps_above("tril", x) <= diagonal, x, x.dtype.type(0))


@op(method=True, inplace=True, host=True, saves="nothing")
def triu(x: Array, diagonal: Scalar = 0, name: str | None = None) -> Array:
    """`x` with zeros below the given diagonal of its last two axes.

    Args:
        diagonal: 0 is the main one, and positive ones lie above it. The diagonal itself is kept.
        out: A tensor to write the result to.

    Example:
        >>> paddle.triu(paddle.to_tensor([[1, 2], [3, 4]]), 1).tolist()
        [[0, 2], [0, 0]]
    """
    return namespace(x).where(_steps_above("triu", x) >= diagonal, x, x.dtype.type(0))


def _sizes(row: int, col: int | None) -> tuple[int, int]:
    sizes = one_int(row), one_int(row if col is None else col)
    if min(sizes) < 0:
        raise TypeError(f"`row` and `col` must be non-negative ints, got {row} and {col}.")
    return sizes


@api
def tril_indices(row: int, col: int | None, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows, then the columns, of the elements that `tril` keeps."""
    rows, columns = _sizes(row, col)
    return from_host(np.array(np.tril_indices(rows, offset, columns), dtypes.as_numpy(dtype)))


@api
def triu_indices(row: int, col: int | None = None, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows, then the columns, of the elements that `triu` keeps."""
    rows, columns = _sizes(row, col)
    return from_host(np.array(np.triu_indices(rows, offset, columns), dtypes.as_numpy(dtype)))


def _embedded(x: Array, offset: int, padding: Scalar = 0) -> Array:
    """Square matrices with the last axis of `x` on a diagonal."""
    xp, size = namespace(x), x.shape[-1] + abs(offset)
    columns = xp.pad(x, [(0, 0)] * (x.ndim - 1) + [(max(offset, 0), max(-offset, 0))])[..., None, :]
    return xp.where(xp.eye(size, k=offset, dtype=bool), columns, xp.asarray(padding).astype(x.dtype))


def _embedded_size(x: Array, *rest: object) -> int:
    return x.size**2 if x.ndim == 1 else x.size


@op(method=True, host=True, work=_embedded_size, saves="nothing")
def diag(x: Array, offset: int = 0, padding_value: Scalar = 0, name: str | None = None) -> Array:
    """A diagonal of a matrix, or the matrix with a vector on that diagonal and `padding_value` elsewhere.

    Args:
        x: A matrix or a vector.
        offset: 0 is the main diagonal, and positive ones lie above it.
        out: A tensor to write the result to.

    Example:
        >>> paddle.diag(paddle.to_tensor([1, 2])).tolist()
        [[1, 0], [0, 2]]
    """
    if x.ndim > 2:
        raise ValueError(f"(InvalidArgument) diag takes a vector or a matrix, got shape {list(x.shape)}.")
    return x.diagonal(offset) if x.ndim == 2 else _embedded(x.reshape(-1), offset, padding_value)


@op(method=True, saves="nothing")
def diagflat(x: Array, offset: int = 0, name: str | None = None) -> Array:
    """The matrix with all the elements of `x` on a diagonal."""
    return _embedded(x.reshape(-1), offset)


@op(method=True, saves="nothing")
def diag_embed(input: Array, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Array:
    """Matrices over the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal."""
    return jnp.moveaxis(_embedded(input, offset), (-2, -1), (dim1, dim2))


def _plane(name: str, x: Array, axis1: int, axis2: int) -> tuple[int, int]:
    if x.ndim < 2:
        raise IndexError(f"(OutOfRange) {name}: expected at least 2 axes, got shape {list(x.shape)}.")
    first, second = axis_index(axis1, x.ndim, name), axis_index(axis2, x.ndim, name)
    if first == second:
        raise ValueError(f"(InvalidArgument) {name}: the two axes must differ, got {axis1} and {axis2}.")
    return first, second


@op(host=True, saves="nothing")
def _diagonal(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return x.diagonal(offset, axis1, axis2)


@api(method=True)
def diagonal(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """A view of a diagonal over two axes; it becomes the last axis."""
    where = offset, *_plane("diagonal", x, axis1, axis2)
    return mutation.as_strided_view(
        x,
        _diagonal(x, *where),
        take=lambda whole: _diagonal(whole, *where),
        put_back=lambda whole, part: diagonal_scatter(whole, part, *where),
        strides=lambda old: [
            *(each for axis, each in enumerate(old) if axis not in where[1:]),
            old[where[1]] + old[where[2]],
        ],
        start=lambda old: abs(offset) * old[where[2] if offset > 0 else where[1]],
    )


@api(method=True)
def trace(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """The sum of a diagonal, in the dtype of `x`."""
    return _trace(x, offset, *_plane("trace", x, axis1, axis2))


@op(host=True)
def _trace(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return x.diagonal(offset, axis1, axis2).sum(-1).astype(x.dtype)


@op(method=True, saves="nothing")
def diagonal_scatter(
    x: Array, y: Array, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None
) -> Array:
    """A copy of `x` whose `diagonal` is `y`."""
    same_dtype("diagonal_scatter", x, y)
    axes = _plane("diagonal_scatter", x, axis1, axis2)
    shape = x.diagonal(offset, *axes).shape
    if y.shape != shape:
        raise ValueError(f"(InvalidArgument) The diagonal has shape {list(shape)}, the values {list(y.shape)}.")
    steps = jnp.arange(shape[-1])
    matrices = jnp.moveaxis(x, axes, (-2, -1)).at[..., steps + max(-offset, 0), steps + max(offset, 0)].set(y)
    return jnp.moveaxis(matrices, (-2, -1), axes)


@api(method=True, inplace=True)
def fill_diagonal_tensor(
    x: Tensor, y: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1, name: str | None = None
) -> Tensor:
    """The same as `diagonal_scatter`."""
    return diagonal_scatter(x, y, offset, dim1, dim2)


@op(host=True, saves="nothing")
def _fill_diagonal(x: Array, value: Scalar, offset: int, wrap: bool) -> Array:
    if x.ndim < 2 or (x.ndim > 2 and len(set(x.shape)) > 1):
        raise ValueError(f"(InvalidArgument) fill_diagonal_ takes a matrix or a cube, got shape {list(x.shape)}.")
    xp = namespace(x)
    first, *middle, last = xp.ix_(*map(xp.arange, x.shape))
    chosen = last - offset == (first % (x.shape[-1] + 1) if wrap else first)
    for positions in middle:
        chosen = chosen & (positions == first)
    return xp.where(chosen, xp.asarray(value).astype(x.dtype), x)


@api(method=True)
def fill_diagonal_(
    x: Tensor, value: float, offset: int = 0, wrap: bool = False, name: str | None = None
) -> Tensor:
    """Set a diagonal to `value`. With `wrap`, that of a tall matrix starts again after one skipped row."""
    return mutation.write(x, _fill_diagonal(x, value, offset, wrap))


@op(method=True, saves="nothing")
def block_diag(inputs: Sequence[Array], name: str | None = None) -> Array:
    """The matrices along the diagonal of a larger one; a vector counts as a row."""
    same_dtype("block_diag", *inputs)
    return jax.scipy.linalg.block_diag(*inputs)


@op(method=True)
def vander(x: Array, n: int | None = None, increasing: bool = False, name: str | None = None) -> Array:
    """The powers of a vector below `n`, as columns."""
    if x.ndim != 1 or (n is not None and n < 0):
        raise ValueError(f"vander: expected a vector and n >= 0, got shape {list(x.shape)} and n={n}.")
    powers = range(len(x) if n is None else n)
    columns = [x**power for power in (powers if increasing else powers[::-1])]
    return jnp.stack(columns, 1) if columns else jnp.zeros((len(x), 0), x.dtype)
