"""Ops that give the same elements another shape. Their results are views."""

import math
from typing import Any

from .._core.convert import int_tuple
from .._core.mutation import as_view
from .._core.op import Array, op
from .._core.registry import api
from .._core.tensor import Tensor
from .._core.value import Shape

__all__ = ["reshape"]


@op(host=True, work=lambda x, shape: 0, saves="nothing")
def _reshape(x: Array, shape: Shape) -> Array:
    return x.reshape(shape)


def _reshaped_view(x: Tensor, shape: Shape) -> Tensor:
    return as_view(
        x,
        _reshape(x, shape),
        take=lambda whole: _reshape(whole, shape),
        put_back=lambda whole, part: _reshape(part, whole._value.shape),
        contiguous=None,
    )


def _resolved(wanted: Shape, current: Shape) -> Shape:
    size = math.prod(current)
    if 0 in wanted and size:
        wanted = tuple(current[i] if each == 0 and i < len(current) else each for i, each in enumerate(wanted))
    known = math.prod(each for each in wanted if each != -1)
    shape = tuple(size // (known or 1) if each == -1 else each for each in wanted)
    if math.prod(shape) != size or wanted.count(-1) > 1 or min(shape, default=0) < 0:
        raise ValueError(f"(InvalidArgument) reshape: cannot give shape {list(current)} the shape {list(wanted)}.")
    return shape


@api(method=True, inplace="reshape")
def reshape(x: Tensor, shape: Any, *more: Any, name: str | None = None) -> Tensor:
    """`x` with a new shape, in which -1 is inferred and 0 keeps that axis's size. A view if `x` is contiguous."""
    sizes = [each for each in more if each is not None and not isinstance(each, str)]
    shape = _resolved(int_tuple([shape, *sizes] if sizes else shape), x._value.shape)
    return _reshaped_view(x, shape) if x.is_contiguous() else _reshape(x, shape)
