"""Elementwise arithmetic on two operands."""

from .._core.op import Array, Scalar, op

__all__ = ["add", "multiply", "subtract"]


def _scaled(y: Array, alpha: float) -> Array:
    return y if alpha == 1 else y * alpha


@op(method=True, inplace=True, promote=True, host=True)
def add(x: Array, y: Array | Scalar, name: str | None = None, alpha: float = 1) -> Array:
    """`x + alpha * y`."""
    return x + _scaled(y, alpha)


@op(method=True, inplace=True, promote=True, host=True)
def subtract(x: Array, y: Array | Scalar, name: str | None = None, alpha: float = 1) -> Array:
    """`x - alpha * y`."""
    return x - _scaled(y, alpha)


@op(method=True, inplace=True, promote=True, host=True)
def multiply(x: Array, y: Array | Scalar, name: str | None = None) -> Array:
    """`x * y`."""
    return x * y
