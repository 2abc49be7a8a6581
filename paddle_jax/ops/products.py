"""Products of vectors, matrices and tensors. Operands must have one dtype, except for `@` and `vecdot`."""

import math
from typing import Any

import jax.numpy as jnp

from .._core import dtypes
from .._core.access import dtype_of
from .._core.base.recorder import active, current
from .._core.dispatch.checks import axis_index, same_dtype
from .._core.dispatch.convert import as_tensor, int_tuple, static
from .._core.dispatch.op import Array, Scalar, convert_dtype, namespace, op
from .._core.dispatch.registry import api, method
from .._core.dispatch.staging import stageable
from .._core.ir.value import Shape
from .._core.tensor import Tensor

__all__ = [
    "addmm", "baddbmm", "bmm", "cross", "dot", "ger", "inner", "kron", "matmul", "mm", "mv", "outer", "tensordot",
    "vecdot",
]  # fmt: skip

# BLAS does about this many multiply-adds in the time that NumPy takes for one element of an elementwise op.
MULTIPLY_ADDS_PER_ELEMENT = 256


def _mismatch(name: str, expected: str, *arrays: Array) -> ValueError:
    shapes = " and ".join(str(list(each.shape)) for each in arrays)
    return ValueError(f"(InvalidArgument) {name}: expected {expected}, got shapes {shapes}.")


def _product(name: str, x: Array, y: Array) -> Array:
    if x.dtype != y.dtype:
        same_dtype(name, x, y)
    if not x.ndim or not y.ndim or x.shape[-1] != y.shape[-2 if y.ndim > 1 else 0]:
        raise _mismatch(name, "as many columns on the left as rows on the right", x, y)
    if x.ndim > 2 and y.ndim == 2:  # one large product is faster than a batch of small ones
        return (x.reshape(math.prod(x.shape[:-1]), x.shape[-1]) @ y).reshape(*x.shape[:-1], y.shape[1])
    return x @ y


def _work(x: Array, y: Array, transpose_x: Any = False, transpose_y: Any = False, name: Any = None) -> float:
    inner = x.shape[-2 if transpose_x and x.ndim > 1 else -1]
    batches = min(math.prod(x.shape[:-2]), math.prod(y.shape[:-2]))
    per_element = MULTIPLY_ADDS_PER_ELEMENT if x.dtype.kind in "fc" else 1
    return x.size * y.size / (inner * batches * per_element or 1)


@op(method=True, host=True, work=_work)
def matmul(
    x: Array, y: Array, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
) -> Array:
    """The matrix product over the last two axes; the others broadcast. Vectors are never transposed.

    Args:
        x, y: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`. Either may be a vector `[k]`.
        transpose_x, transpose_y: Swap that operand's last two axes first.
        out: A tensor to write the result to.

    Example:
        >>> paddle.matmul(paddle.ones([5, 2, 3]), paddle.ones([4, 3]), transpose_y=True).shape
        paddle.Size([5, 2, 4])
    """
    if not (transpose_x or transpose_y):
        return _product("matmul", x, y)
    left = x.swapaxes(-1, -2) if transpose_x and x.ndim > 1 else x
    right = y.swapaxes(-1, -2) if transpose_y and y.ndim > 1 else y
    if left.shape[-1:] != right.shape[-2:][:1]:
        name = f"matmul with transpose_x={transpose_x} and transpose_y={transpose_y}"
        raise _mismatch(name, "as many columns on the left as rows on the right after transposing", x, y)
    return _product("matmul", left, right)


def _operand(x: Tensor, other: Any) -> Tensor:
    """The other side of `@`, which takes the precision of `x`."""
    other, dtype = as_tensor(other), dtype_of(x)
    mixed = dtype_of(other) != dtype and dtype_of(other) in dtypes.FLOATS and dtype in dtypes.INEXACT
    return convert_dtype(other, dtype) if mixed else other


@method
def __matmul__(self: Tensor, other: Any) -> Any:
    if active and current.top.stager is not None:
        return current.top.stager.call(__matmul__, (self, other), {})
    return matmul(self, _operand(self, other))


@method
@stageable
def __rmatmul__(self: Tensor, other: Any) -> Any:
    return matmul(_operand(self, other), self)


@api(method=True)
def mm(input: Tensor, mat2: Tensor, name: str | None = None) -> Tensor:
    """The matrix product. As in `matmul`, and unlike in PyTorch, leading axes are allowed and broadcast.

    Args:
        input, mat2: `[..., m, k]` and `[..., k, n]`, which give `[..., m, n]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.mm(paddle.ones([2, 3]), paddle.ones([3, 4])).shape
        paddle.Size([2, 4])
    """
    return matmul(input, mat2)


def _check_batches(name: str, x: Array, y: Array) -> None:
    if x.ndim != 3 or y.ndim != 3 or x.shape[0] != y.shape[0]:
        raise _mismatch(name, "[b, m, k] and [b, k, n]", x, y)


@op(method=True, host=True, work=lambda x, y, name: _work(x, y))
def bmm(x: Array, y: Array, name: str | None = None) -> Array:
    """The products of two batches of matrices, without broadcasting.

    Args:
        x, y: `[batch, m, k]` and `[batch, k, n]`, which give `[batch, m, n]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.bmm(paddle.ones([5, 2, 3]), paddle.ones([5, 3, 4])).shape
        paddle.Size([5, 2, 4])
    """
    _check_batches("bmm", x, y)
    return _product("bmm", x, y)


@op(method=True, host=True, work=lambda x, vec, name: _work(x, vec))
def mv(x: Array, vec: Array, name: str | None = None) -> Array:
    """A matrix times a vector."""
    if x.ndim != 2 or vec.ndim != 1:
        raise _mismatch("mv", "a matrix and a vector", x, vec)
    return _product("mv", x, vec)


def _scaled_sum(name: str, input: Array, product: Array, beta: Scalar, alpha: Scalar) -> Array:
    same_dtype(name, input, product)
    return (beta * namespace(input).broadcast_to(input, product.shape) + alpha * product).astype(product.dtype)


@op(method=True, inplace=True, host=True, work=lambda input, x, y, *rest: _work(x, y))
def addmm(
    input: Array, x: Array, y: Array, beta: Scalar = 1.0, alpha: Scalar = 1.0, name: str | None = None
) -> Array:
    """`beta * input + alpha * x @ y` for matrices; `input` broadcasts."""
    if x.ndim != 2 or y.ndim != 2:
        raise _mismatch("addmm", "two matrices", x, y)
    return _scaled_sum("addmm", input, _product("addmm", x, y), beta, alpha)


@op(method=True, inplace=True, host=True, work=lambda input, x, y, *rest: _work(x, y))
def baddbmm(
    input: Array, x: Array, y: Array, beta: Scalar = 1.0, alpha: Scalar = 1.0, name: str | None = None
) -> Array:
    """`beta * input + alpha * bmm(x, y)`; `input` broadcasts."""
    _check_batches("baddbmm", x, y)
    return _scaled_sum("baddbmm", input, _product("baddbmm", x, y), beta, alpha)


@op(method=True, host=True, aliases={"tensor": "y"})
def dot(x: Array, y: Array, name: str | None = None) -> Array:
    """The inner product of two vectors, or of each pair of rows. Nothing is conjugated."""
    same_dtype("dot", x, y)
    if x.shape != y.shape or x.ndim not in (1, 2):
        raise RuntimeError(*_mismatch("dot", "two vectors or matrices of one shape", x, y).args)
    return (x * y).sum(-1).astype(x.dtype)


@op(promote=True, host=True)
def vecdot(x: Array, y: Array, axis: int = -1, name: str | None = None) -> Array:
    """The sum of `conj(x) * y` along `axis`."""
    return (x.conj() * y).sum(axis)


@op(method=True, promote=True, host=True, work=lambda x, y, name: x.size * y.size)
def outer(x: Array, y: Array, name: str | None = None) -> Array:
    """The matrix of all products of an element of `x` and one of `y`.

    Args:
        x, y: Flattened first, so the result is `[x.size, y.size]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.outer(paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])).tolist()
        [[10, 20], [20, 40]]
    """
    return namespace(x).outer(x, y)


ger = outer


@op(method=True)
def inner(x: Array, y: Array, name: str | None = None) -> Array:
    """Sums of products over the last axis of both; a plain product if either is 0-D."""
    same_dtype("inner", x, y)
    return jnp.inner(x, y)


@op(method=True, host=True, work=lambda x, y, name: x.size * y.size)
def kron(x: Array, y: Array, name: str | None = None) -> Array:
    """The Kronecker product: a copy of `y` scaled by each element of `x`."""
    same_dtype("kron", x, y)
    return namespace(x).kron(x, y)


@op(method=True, promote=True, host=True)
def cross(x: Array, y: Array, axis: int | None = 9, name: str | None = None) -> Array:
    """The cross product along `axis`; by default (9, as in Paddle) along the first axis of size 3."""
    shape = namespace(x).broadcast_shapes(x.shape, y.shape)
    if axis is None or axis == 9:
        axis = shape.index(3) if 3 in shape else 0
    axis = axis_index(axis, len(shape), "cross") - len(shape)
    if x.shape[axis] != 3 or y.shape[axis] != 3:
        raise _mismatch("cross", "an axis of size 3", x, y)
    return namespace(x).cross(x, y, axis=axis)


def _summed(x: Array, axes: list[int]) -> Array:
    return x.sum(tuple(axes), x.dtype, keepdims=True) if axes else x


@op
def _tensordot(x: Array, y: Array, left: Shape, right: Shape) -> Array:
    same_dtype("tensordot", x, y)
    # An axis of size 1 broadcasts against its partner, which can then be summed first.
    pairs = [(i, j) for i, j in zip(left, right) if x.shape[i] != y.shape[j]]
    x, y = (
        _summed(x, [i for i, j in pairs if y.shape[j] == 1]),
        _summed(y, [j for i, j in pairs if x.shape[i] == 1]),
    )
    return jnp.tensordot(x, y, (left, right))


@api(method=True)
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: str | None = None) -> Tensor:
    """Sums of products over pairs of axes.

    `axes` is a count (the last of `x`, the first of `y`), one list for both, or a list for each; the shorter
    of two lists continues like the longer.
    """
    axes = static(axes)
    if isinstance(axes, int):
        if not 0 <= axes <= min(x.ndim, y.ndim):
            raise AssertionError(f"tensordot: cannot sum {axes} axes of {list(x.shape)} and {list(y.shape)}.")
        return _tensordot(x, y, tuple(range(x.ndim - axes, x.ndim)), tuple(range(axes)))
    lists: Any = axes if axes and isinstance(axes[0], tuple) else (axes,)
    left, right = int_tuple(lists[0]), int_tuple(lists[1]) if len(lists) > 1 else ()
    left, right = left + right[len(left) :], right + left[len(right) :]
    left, right = (
        tuple(axis_index(axis, each.ndim, "tensordot") for axis in chosen)
        for chosen, each in ((left, x), (right, y))
    )
    return _tensordot(x, y, left, right)


@api
def fp8_fp8_half_gemm_fused(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, bias: Tensor | None = None,
    scale: float = 1.0, output_dtype: str = "float16", act: str = "identity", name: str | None = None,
) -> Tensor:  # fmt: skip
    """`act(scale * x @ y + bias)` for 8-bit floats, added up in float32. `act` is "identity", "relu" or "gelu"."""
    if output_dtype not in ("float16", "bfloat16") or act not in ("identity", "relu", "gelu"):
        raise ValueError(f"fp8_fp8_half_gemm_fused cannot give {output_dtype!r} through {act!r}.")
    result = matmul(x.astype("float32"), y.astype("float32"), transpose_x, transpose_y) * scale
    result = result if bias is None else result + bias.astype("float32")
    if act != "identity":
        result = result.clip(min=0) if act == "relu" else result * (1 + (result * 0.5**0.5).erf()) / 2
    return result.astype(output_dtype)  # type: ignore[no-any-return]
