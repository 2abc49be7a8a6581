"""PyTorch's forms of the tensor functions. Paddle's argument names are a TypeError here."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import linalg, ops
from .._core.access import dtype_of
from .._core.dispatch.checks import axis_index
from .._core.dispatch.registry import api, delivered
from .._core.tensor import Tensor

__all__ = ["equal", "max", "median", "min", "nanmedian", "seed", "slogdet", "sort", "split", "unique"]


class ValuesAndIndices(NamedTuple):
    values: Tensor
    indices: Tensor


class SlogdetResult(NamedTuple):
    sign: Tensor
    logabsdet: Tensor


@api
def _written(result: Tensor, out: Tensor) -> Tensor:
    return delivered(result, out)


def _delivered(result: Any, out: Any) -> Any:
    if out is None:
        return result
    is_pair = isinstance(result, tuple)
    targets = out if is_pair and isinstance(out, list | tuple) else [out]
    if len(targets) != 1 + is_pair or not all(isinstance(each, Tensor) for each in targets):
        raise TypeError(f"`out` must be {'a pair of Tensors' if is_pair else 'a Tensor'} for these arguments.")
    return type(result)(*map(_written, result, out)) if is_pair else _written(result, out)


def equal(input: Tensor, other: Tensor) -> bool:
    """Whether the shapes and all elements are the same; the dtypes may differ."""
    if input.dtype != other.dtype:
        kinds = [dtype_of(each) for each in (input, other)]
        common = np.result_type(*(np.float32 if kind.kind == "V" else kind for kind in kinds))
        input, other = input.astype(common), other.astype(common)
    return ops.equal_all(input, other).item()  # type: ignore[no-any-return]


def _extreme(name: str, input: Tensor, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    given = dict(zip(("other" if args and isinstance(args[0], Tensor) else "dim", "keepdim"), args))
    is_valid = isinstance(input, Tensor) and len(args) <= 2 and given.keys().isdisjoint(kwargs)
    given |= kwargs
    if is_valid and not given:
        return getattr(ops, name)(input)
    if is_valid and given.keys() == {"other"} and isinstance(given["other"], Tensor):
        return getattr(ops, f"{name}imum")(input, given["other"])
    dim, keepdim = given.pop("dim", None), given.pop("keepdim", False)
    if not is_valid or given or not isinstance(dim, int) or isinstance(dim, bool):
        raise TypeError(f"compat.{name} takes (input), (input, dim, keepdim=False) or (input, other).")
    if not input.ndim:
        return ValuesAndIndices(input, ops.zeros([], "int64"))
    indices = getattr(ops, f"arg{name}")(input, dim, keepdim=True)
    pair = ops.take_along_axis(input, indices, dim), indices
    return ValuesAndIndices(*(each if keepdim else each.squeeze(dim) for each in pair))


def max(input: Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any:
    """The largest element; given `dim`, those along it and their indices; given `other`, each larger one."""
    return _delivered(_extreme("max", input, args, kwargs), out)


def min(input: Tensor, *args: Any, out: Any = None, **kwargs: Any) -> Any:
    """Like `max`, for the smallest."""
    return _delivered(_extreme("min", input, args, kwargs), out)


def median(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """The lower of the middle elements; given `dim`, with its index."""
    result = ops.median(input, dim, keepdim, "min")
    return _delivered(result if dim is None else ValuesAndIndices(*result), out)


def nanmedian(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """`median` of the elements that are not NaN."""
    result = ops.nanmedian(input, dim, keepdim, "min")
    return _delivered(result if dim is None else ValuesAndIndices(result[0], result[1].clip(min=0)), out)


def seed() -> int:
    """Restart the random stream from a fresh seed, which it returns."""
    return ops.seed(secrets.randbits(63)).initial_seed()


def slogdet(x: Tensor, out: Any = None) -> SlogdetResult:
    """The sign of the determinant, and the logarithm of its size."""
    both = linalg.slogdet(x)
    return _delivered(SlogdetResult(both[0], both[1].real()), out)  # type: ignore[no-any-return]


def sort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False, out: Any = None) -> Any:
    """The sorted values, and the indices that they had."""
    indices = ops.argsort(input, dim, descending, stable)
    return _delivered(ValuesAndIndices(ops.take_along_axis(input, indices, dim), indices), out)


def split(tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    """Pieces of the listed sizes, or all of one size but for a shorter last one."""
    dim, sizes = axis_index(int(dim), tensor.ndim, "split"), split_size_or_sections
    if isinstance(sizes, int):
        if sizes <= 0:
            raise AssertionError(f"compat.split: the size must be positive, got {sizes}.")
        whole, rest = divmod(tensor.shape[dim], sizes)
        sizes = [sizes] * whole + [rest] * (rest > 0 or not whole)
    elif not isinstance(sizes, list | tuple):
        raise TypeError(f"compat.split takes an int or a list of them, got {type(sizes).__name__}.")
    elif any(isinstance(size, int) and size < 0 for size in sizes):
        raise ValueError(f"compat.split: the sizes must not be negative, got {list(sizes)}.")
    return tuple(ops.split(tensor, sizes, dim))


def unique(
    input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False,
    dim: int | None = None,
) -> Any:  # fmt: skip
    """The distinct elements, or slices along `dim`, in order."""
    return ops.unique(input, False, return_inverse, return_counts, dim)
