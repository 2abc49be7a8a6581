"""A JAX function as a Paddle op."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import Array, convert_dtype, op
from .._core.tensor import Tensor
from ._arrays import Skeleton, partition
from ._closures import refusing_outside_tensors
from ._precision import call_in_mode, narrowed

_DOUBLES = (dtypes.FLOAT64, dtypes.COMPLEX128)


def _traced(function: Callable[..., Any], skeleton: Skeleton, x64: bool, *arrays: Any) -> Any:
    returned = []

    def flat(*members: Any) -> list[Any]:
        args, kwargs = skeleton.filled(members)
        results, rest = partition(function(*args, **kwargs))
        if any(isinstance(each, Tensor) for each in results):
            raise TypeError("A function given to jax_op must return JAX arrays, not Tensors.")
        returned.append(rest)
        return list(map(jnp.asarray, results))

    if x64:
        with refusing_outside_tensors():
            return flat(*arrays), returned[0]
    results = call_in_mode(False, flat, list(map(narrowed, arrays)))
    return [each.astype(dtypes.INT64) if each.dtype == dtypes.INT32 else each for each in results], returned[0]


@op(each_size=True)
def _jax_function(arrays: Sequence[Array], traced: Any, skeleton: Any, x64: bool) -> Any:
    return traced(skeleton, x64, *arrays)


def _fitting(tensor: Tensor) -> Tensor:
    if tensor.dtype != dtypes.int64:
        return tensor
    return checks.in_bounds(tensor, -(2**31), 2**31, "Without jax_enable_x64, an integer for JAX", OverflowError)


def jax_op(function: Callable[..., Any]) -> Callable[..., Any]:
    """Make a pure JAX function a function of tensors, which is fused and differentiated like any other op.

    Arguments and results are pytrees. Leaves other than tensors and arrays are static: a new value is a new
    trace. The function sees the caller's x64 mode, or x64 if an argument is float64 or complex128. In 32-bit
    mode int64 goes in as int32, and int32 comes out as int64. Reading a Tensor that is not an argument raises.
    """
    if not callable(function):
        raise TypeError(f"jax_op takes a function, got {type(function).__name__}.")
    # `jit` keeps the trace, so that the derivative does not run the Python again.
    traced = jax.jit(functools.partial(_traced, function), static_argnums=(0, 1))

    @functools.wraps(function, updated=())
    def call(*args: Any, **kwargs: Any) -> Any:
        arrays, skeleton = partition((args, kwargs))
        tensors = list(map(as_tensor, arrays))
        x64 = bool(jax.enable_x64.value)
        if not x64:  # as JAX takes NumPy's default floats
            tensors = [
                convert_dtype(tensor, jax.dtypes.canonicalize_dtype(array.dtype))
                if array is not tensor and array.dtype in _DOUBLES
                else tensor
                for array, tensor in zip(arrays, tensors)
            ]
        x64 = x64 or any(dtypes.as_numpy(each.dtype) in _DOUBLES for each in tensors)
        results, rest = _jax_function(tensors if x64 else list(map(_fitting, tensors)), traced, skeleton, x64)
        return rest.filled(results)

    return call
