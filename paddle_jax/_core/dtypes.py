"""Paddle's dtypes and promotion rules. Inside the package a dtype is always a `numpy.dtype`."""

from __future__ import annotations

from typing import Any, ClassVar, TypeAlias

import ml_dtypes
import numpy as np

BOOL, INT32, INT64, UINT16 = (np.dtype(name) for name in ("bool", "int32", "int64", "uint16"))
FLOAT16, FLOAT32, FLOAT64 = (np.dtype(name) for name in ("float16", "float32", "float64"))
BFLOAT16 = np.dtype(ml_dtypes.bfloat16)
COMPLEX64, COMPLEX128 = np.dtype("complex64"), np.dtype("complex128")


class dtype:
    """The type of a Tensor's elements. There is one instance per type, such as `paddle.float32`.

    The usual ones are `bool`, `uint8`, `int8`, `int16`, `int32`, `int64`, `float16`, `bfloat16`, `float32`,
    `float64`, `complex64` and `complex128`. Arguments take their names too. Python ints become int64, and floats
    the default dtype, float32.

    Args:
        numpy_type, value: NumPy's equal and Paddle's number for it. Programs make no new instances.

    Example:
        >>> paddle.to_tensor([1, 2]).dtype == paddle.int64
        True
    """

    _by_name: ClassVar[dict[str, dtype]] = {}
    __members__: ClassVar[dict[str, dtype]] = {}

    def __init__(self, numpy_type: Any, value: int) -> None:
        self._numpy: np.dtype = np.dtype(numpy_type)
        self.name = self._numpy.name.upper()
        self.value = value
        dtype._by_name[self._numpy.name] = dtype.__members__[self.name] = self
        setattr(dtype, self.name, self)

    def __str__(self) -> str:
        return f"paddle.{self._numpy.name}"

    def __repr__(self) -> str:
        return f"<DataType.{self.name}: {self.value}>"

    def __int__(self) -> int:
        return self.value

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (dtype, self.name)


bool_ = dtype("bool", 1)
uint8, int8 = dtype("uint8", 2), dtype("int8", 3)
uint16, int16 = dtype("uint16", 4), dtype("int16", 5)
uint32, int32 = dtype("uint32", 6), dtype("int32", 7)
uint64, int64 = dtype("uint64", 8), dtype("int64", 9)
float32, float64 = dtype("float32", 10), dtype("float64", 11)
complex64, complex128 = dtype("complex64", 12), dtype("complex128", 13)
float16, bfloat16 = dtype("float16", 15), dtype(BFLOAT16, 16)
float8_e4m3fn, float8_e5m2 = dtype(ml_dtypes.float8_e4m3fn, 17), dtype(ml_dtypes.float8_e5m2, 18)

DTypeLike: TypeAlias = dtype | np.dtype | str | type

PUBLIC: dict[np.dtype, dtype] = {each._numpy: each for each in dtype._by_name.values()}
FLOATS = frozenset({FLOAT16, BFLOAT16, FLOAT32, FLOAT64, float8_e4m3fn._numpy, float8_e5m2._numpy})
COMPLEXES = frozenset({COMPLEX64, COMPLEX128})
INEXACT = FLOATS | COMPLEXES
INTEGERS = frozenset(each for each in PUBLIC if each.kind in "iu")

_SPELLINGS: dict[Any, np.dtype] = {
    spelling: each for each in PUBLIC for spelling in (each, each.name, each.type, PUBLIC[each])
}
# NumPy has no bfloat16, so Paddle spells it uint16 wherever a NumPy dtype or a string is given.
_SPELLINGS |= {UINT16: BFLOAT16, "uint16": BFLOAT16, np.uint16: BFLOAT16}
_SPELLINGS |= {bool: BOOL, int: INT64, float: FLOAT64, complex: COMPLEX128}
# As strings these are NumPy's words, though `paddle.float` and `paddle.int` have 32 bits.
_SPELLINGS |= {"half": FLOAT16, "single": FLOAT32, "float": FLOAT64, "double": FLOAT64, "complex": COMPLEX128}
_SPELLINGS |= {"byte": int8._numpy, "short": int16._numpy, "int": INT64, "long": INT64}

_default = FLOAT32


def as_numpy(spelling: Any) -> np.dtype:
    """The NumPy dtype for any of Paddle's ways to name one."""
    try:
        return _SPELLINGS[spelling]
    except (KeyError, TypeError):
        raise TypeError(f"{spelling!r} is not a dtype; use one of {', '.join(dtype._by_name)}") from None


def is_dtype(candidate: Any) -> bool:
    return isinstance(candidate, DTypeLike) and candidate in _SPELLINGS


def default_float() -> np.dtype:
    return _default


def default_complex() -> np.dtype:
    return COMPLEX128 if _default == FLOAT64 else COMPLEX64


def get_default_dtype() -> str:
    """The name of the dtype that Python floats and new parameters get.

    Example:
        >>> paddle.get_default_dtype()
        'float32'
    """
    return _default.name


def set_default_dtype(d: DTypeLike) -> None:
    """Choose the dtype that Python floats and new parameters get.

    Args:
        d: float16, bfloat16, float32 or float64, or its name. Existing tensors do not change.

    Example:
        >>> paddle.set_default_dtype("float64")
        >>> paddle.to_tensor(1.0).dtype == paddle.float64
        True
        >>> paddle.set_default_dtype("float32")
    """
    global _default
    chosen = as_numpy(d)
    if chosen not in (FLOAT16, BFLOAT16, FLOAT32, FLOAT64):
        raise TypeError(f"set_default_dtype takes float16, bfloat16, float32 or float64, got {chosen.name}")
    _default = chosen


def _rank(kind: np.dtype) -> int:
    return 3 if kind in COMPLEXES else 2 if kind in FLOATS else 0 if kind == BOOL else 1


def _widen(a: np.dtype, b: np.dtype) -> np.dtype:
    if a in COMPLEXES or b in COMPLEXES:
        return COMPLEX128 if {a, b} & {COMPLEX128, FLOAT64} else COMPLEX64
    if _rank(a) != _rank(b):
        return max(a, b, key=_rank)
    if a in FLOATS:
        return FLOAT32 if a.itemsize == b.itemsize else max(a, b, key=lambda each: each.itemsize)
    return np.promote_types(a, b)


def promote_tensors(name: str, a: np.dtype, a_is_0d: bool, b: np.dtype, b_is_0d: bool) -> np.dtype:
    """The dtype in which two tensors meet in the op `name`."""
    if a == b:
        return a
    if a_is_0d != b_is_0d and _rank(a) == _rank(b):
        return b if a_is_0d else a
    if a_is_0d or b_is_0d or a in COMPLEXES or b in COMPLEXES or (a in FLOATS and b in FLOATS):
        return _widen(a, b)
    raise TypeError(
        f"(InvalidType) {name}: cannot combine {a.name} and {b.name} tensors. Only floating-point and complex "
        "dtypes are promoted; convert one of them with astype()."
    )


def promote_scalar(kind: np.dtype, scalar: complex) -> np.dtype:
    """The dtype in which a tensor meets a Python number."""
    if isinstance(scalar, float):
        return kind if kind in INEXACT else FLOAT32
    if isinstance(scalar, complex):
        return _widen(kind, COMPLEX64)
    return INT64 if kind == BOOL and not isinstance(scalar, bool) else kind
