"""Logical and bitwise ops."""

from typing import Any

import jax.numpy as jnp
from jax import lax

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api, delivered
from .._core.tensor import Tensor
from ._numerics import alias, is_number, like, operand_dtype

__all__ = [
    "bitwise_and", "bitwise_invert", "bitwise_left_shift", "bitwise_not", "bitwise_or", "bitwise_right_shift",
    "bitwise_xor", "logical_and", "logical_not", "logical_or", "logical_xor",
]  # fmt: skip


@op(method=True, inplace=True, promote=True, host=True, differentiable=False)
def logical_and(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """Where both are non-zero.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.logical_and(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()
        [False, False, True]
    """
    return namespace(x).logical_and(x, y)


@op(method=True, inplace=True, promote=True, host=True, differentiable=False)
def logical_or(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """Where either is non-zero.

    Args:
        x, y: Tensors whose shapes broadcast, as in NumPy.
        out: A tensor to write the result to.

    Example:
        >>> paddle.logical_or(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 1])).tolist()
        [False, True, True]
    """
    return namespace(x).logical_or(x, y)


@op(method=True, inplace=True, promote=True, host=True, differentiable=False)
def logical_xor(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """Where exactly one is non-zero."""
    return namespace(x).logical_xor(x, y)


@op(method=True, inplace=True, host=True, differentiable=False)
def logical_not(x: Array, name: str | None = None) -> Array:
    """Where `x` is zero.

    Args:
        x: A tensor of any shape, which the result keeps.
        out: A tensor to write the result to.

    Example:
        >>> paddle.logical_not(paddle.to_tensor([0, 2])).tolist()
        [True, False]
    """
    return namespace(x).logical_not(x)


def _bits(name: str, *operands: Array | Scalar) -> list[Array]:
    """The operands as arrays of one integer or boolean dtype."""
    arrays = [each for each in operands if not is_number(each)]
    if not arrays:
        raise ValueError(f"(InvalidArgument) {name}: one operand must be a Tensor.")
    checks.same_dtype(name, *arrays)
    for dtype in map(operand_dtype, operands):
        if dtype in dtypes.INEXACT:
            raise RuntimeError(f"(NotFound) {name} needs integers or booleans, got {dtype}; use astype().")
    if name.endswith("shift") and arrays[0].dtype == dtypes.BOOL:
        raise RuntimeError(f"(NotFound) {name} needs integers, got bool; use astype().")
    return [like(each, arrays[0]) if is_number(each) else each for each in operands]


@op(host=True)
def _bitwise(x: Array | Scalar, y: Array | Scalar, kind: str) -> Array:
    return getattr(namespace(x, y), kind)(*_bits(kind, x, y))


@op(host=True)
def _bitwise_not(x: Array) -> Array:
    return ~_bits("bitwise_not", x)[0]


@op
def _logical_right_shift(x: Array | Scalar, y: Array | Scalar) -> Array:
    return lax.shift_right_logical(*jnp.broadcast_arrays(*_bits("right_shift", x, y)))


@api(method=True)
def bitwise_and(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x & y`."""
    return delivered(_bitwise(x, y, "bitwise_and"), out)


@api(method=True)
def bitwise_or(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x | y`."""
    return delivered(_bitwise(x, y, "bitwise_or"), out)


@api(method=True)
def bitwise_xor(x: Tensor, y: Any, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x ^ y`."""
    return delivered(_bitwise(x, y, "bitwise_xor"), out)


@api(method=True)
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`~x`."""
    return delivered(_bitwise_not(x), out)


@api(method=True, inplace=True)
def bitwise_left_shift(
    x: Tensor, y: Any, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x << y`; 0 for a shift that is negative or too wide. Arithmetic and logical left shifts are the same."""
    return delivered(_bitwise(x, y, "left_shift"), out)


@api(method=True, inplace=True)
def bitwise_right_shift(
    x: Tensor, y: Any, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x >> y`, filling with the sign bit if `is_arithmetic` and else with zeros."""
    return delivered(_bitwise(x, y, "right_shift") if is_arithmetic else _logical_right_shift(x, y), out)


def _without_out(function: Any) -> None:
    """Derive the in-place form, which has no `out` before its `name`."""

    def unary(x: Tensor, name: str | None = None) -> Any:
        return function(x)

    def binary(x: Tensor, y: Any, name: str | None = None) -> Any:
        return function(x, y)

    plain = unary if function is bitwise_not else binary
    plain.__name__ = function.__name__
    api(inplace=True)(plain)


for _function in (bitwise_and, bitwise_or, bitwise_xor, bitwise_not):
    _without_out(_function)
bitwise_invert = alias("bitwise_invert", bitwise_not, inplace=True)
