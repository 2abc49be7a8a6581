"""Numeric constants, and the limits of each dtype."""

import dataclasses
from math import e, inf, nan, pi

import ml_dtypes
import numpy as np

from .._core import dtypes
from .._core.dispatch.registry import also_named
from .._core.dtypes import DTypeLike

__all__ = ["e", "finfo", "iinfo", "inf", "nan", "newaxis", "pi"]

newaxis = None


def _shown(name: str, info: "FloatInfo | IntegerInfo") -> str:
    fields = (f"{key}={value:{'g' if isinstance(value, float) else ''}}" for key, value in vars(info).items())
    return f"paddle.{name}({', '.join(fields)})"


@dataclasses.dataclass(frozen=True)
class FloatInfo:
    min: float
    max: float
    eps: float
    resolution: float
    smallest_normal: float
    tiny: float
    bits: int
    dtype: str

    def __repr__(self) -> str:
        return _shown("finfo", self)


@dataclasses.dataclass(frozen=True)
class IntegerInfo:
    min: int
    max: int
    bits: int
    dtype: str

    def __repr__(self) -> str:
        return _shown("iinfo", self)


@also_named(type="dtype")
def finfo(dtype: DTypeLike) -> FloatInfo:
    """The limits of a floating-point dtype, or of the parts of a complex one. `type` is an alias of `dtype`.

    Args:
        dtype: A dtype or its name. The result has `min`, `max`, `eps`, `tiny`, `resolution` and `bits`.

    Example:
        >>> paddle.finfo(paddle.float16).max
        65504.0
    """
    kind = dtypes.as_numpy(dtype)
    if kind not in dtypes.INEXACT:
        raise ValueError(f"(InvalidArgument) finfo needs a floating-point or complex dtype, got {kind}.")
    info = ml_dtypes.finfo(kind)
    low, high, eps, tiny = map(float, (info.min, info.max, info.eps, info.tiny))
    return FloatInfo(low, high, eps, 10.0 ** -int(info.precision), tiny, tiny, info.bits, info.dtype.name)


def iinfo(dtype: DTypeLike) -> IntegerInfo:
    """The limits of an integer dtype."""
    kind = dtypes.as_numpy(dtype)
    if kind not in dtypes.INTEGERS:
        raise ValueError(f"(InvalidArgument) iinfo needs an integer dtype, got {kind}.")
    info = np.iinfo(kind)
    return IntegerInfo(info.min, info.max, info.bits, kind.name)
