"""How a traced value is carried from op to op, when JAX's 32-bit mode has no type for it.

It is one array of its own type or of the narrower one. Or else a 64-bit value is its bits, along further axes of
32-bit words. A float then has a narrow twin before those, through which its derivative passes.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.extend.core import Primitive
from jax.interpreters import batching, mlir

from .._core import dtypes
from .._core.ir.value import ArrayType, Value
from .._core.tracing.region import graft
from ._precision import NARROWER, from_words, narrowed, to_words

Parts: TypeAlias = Sequence[Any]


def too_large(dtype: np.dtype) -> OverflowError:
    return OverflowError(f"This {dtype} Tensor does not fit in {NARROWER[dtype]}; turn on jax_enable_x64.")


def to_parts(array: Any, x64: bool) -> Parts:
    """For code that runs in that mode."""
    if x64 or array.dtype not in NARROWER:
        return (array,)
    if isinstance(array, np.ndarray):
        words = np.ascontiguousarray(array).reshape(-1).view(np.uint32)
        bits = words.reshape(*array.shape, *(2,) * (array.itemsize // 8))
        with np.errstate(all="ignore"):
            return (bits,) if array.dtype in dtypes.INTEGERS else (narrowed(array), bits)
    with jax.enable_x64(True):
        if array.dtype in dtypes.INTEGERS:
            return (to_words(array),)
        exact = jnp.stack([array.real, array.imag], -1) if array.dtype in dtypes.COMPLEXES else array
        return narrowed(array), to_words(lax.stop_gradient(exact))


def _ends_in_bits(parts: Parts, kind: ArrayType | Value) -> bool:
    return bool(parts[-1].ndim > len(kind.shape))


def from_parts(parts: Parts, kind: ArrayType) -> Any:
    """Under x64."""
    if not _ends_in_bits(parts, kind):
        return parts[0].astype(kind.dtype)
    if kind.dtype in dtypes.INTEGERS:
        return from_words(parts[0], kind.dtype)
    exact = from_words(parts[1], np.float64)
    exact = lax.complex(exact[..., 0], exact[..., 1]) if kind.dtype in dtypes.COMPLEXES else exact
    return graft(exact, parts[0].astype(kind.dtype))


def on_host(parts: Parts, kind: ArrayType | Value) -> np.ndarray:
    """Of parts that are no tracers."""
    last = np.asarray(parts[-1])
    if _ends_in_bits(parts, kind):
        return np.ascontiguousarray(last).reshape(-1).view(kind.dtype).reshape(kind.shape)
    return last.astype(kind.dtype, copy=False)


def as_one(parts: Parts, kind: ArrayType | Value) -> Any:
    """The array that the user's JAX code sees, in its own mode. An integer that does not fit in that raises."""
    parts = parts if len(parts) > 1 else to_parts(parts[0], jax.enable_x64.value)
    if not _ends_in_bits(parts, kind) or kind.dtype not in dtypes.INTEGERS:
        return parts[0]
    return _low_words(parts[0], kind.dtype)


@functools.partial(jax.jit, static_argnums=1)
def _low_words(bits: Any, dtype: np.dtype) -> Any:
    low, high = (lax.bitcast_convert_type(bits[..., i], NARROWER[dtype]) for i in (0, 1))
    return _if_all_fit.bind(low, (high == (low >> 31 if dtype.kind == "i" else 0)).all(), dtype=dtype)


def _check(low: Any, fit: Any, *, dtype: np.dtype) -> Any:
    if not fit:
        raise too_large(dtype)
    return low


def _lower(context: Any, low: Any, fit: Any, *, dtype: np.dtype) -> Any:
    def checked(low: Any, fit: Any) -> Any:
        fail = functools.partial(jax.pure_callback, lambda: _check(low, False, dtype=dtype), zero)
        return low + lax.cond(fit, lambda: zero, fail)

    zero = np.zeros((), NARROWER[dtype])
    if context.module_context.lowering_parameters.for_export:  # a file can hold no callback
        return [low]
    return mlir.lower_fun(checked, multiple_results=False)(context, low, fit)


# A primitive, since `vmap` would turn the branch into a call of Python for each example.
_if_all_fit = Primitive("if_all_fit")
_if_all_fit.def_impl(_check)
_if_all_fit.def_abstract_eval(lambda low, fit, *, dtype: low)
mlir.register_lowering(_if_all_fit, _lower)
batching.primitive_batchers[_if_all_fit] = lambda arrays, axes, *, dtype: (
    _if_all_fit.bind(arrays[0], arrays[1].all(), dtype=dtype),
    axes[0],
)
