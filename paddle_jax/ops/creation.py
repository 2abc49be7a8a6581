"""Tensors filled with a constant or a sequence."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.access import dtype_of, shape_of
from .._core.dispatch import mutation
from .._core.dispatch.convert import as_tensor, from_host, is_free, static
from .._core.dispatch.op import Array, Scalar, convert_dtype, namespace, op
from .._core.dispatch.registry import api, method
from .._core.dtypes import DTypeLike
from .._core.ir.value import Shape, quietly
from .._core.runtime import jax_trace
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from ._arguments import dtype_or, new_shape, one_int, placed, variadic

__all__ = [
    "arange", "empty", "empty_like", "eye", "full", "full_like", "linspace", "logspace", "ones", "ones_like",
    "range", "rank", "shape", "zeros", "zeros_like",
]  # fmt: skip


def _full_on_host(value: Array, shape: Shape, dtype: np.dtype) -> Array:
    return np.full(shape, value, dtype)


@op(host=_full_on_host, work=lambda value, shape, dtype: math.prod(shape) // 4, differentiable=False)
def _full(value: Scalar, shape: Shape, dtype: np.dtype) -> Array:
    xp = namespace(value)
    return xp.broadcast_to(value.astype(dtype), shape)


def filled(shape: Shape, value: Any, dtype: np.dtype) -> Tensor:
    """`full` for a shape and dtype that are already resolved."""
    if isinstance(value, str):
        value = float(value)
    if isinstance(value, Tensor) or (dtype.kind in "iu" and isinstance(value, float)):
        value = convert_dtype(value if isinstance(value, Tensor) else np.float64(value), dtype)
    elif dtype.kind in "iu" and type(value) is int and dtype.itemsize < 8:
        value = np.int64(value).astype(dtype)
    elif type(value) is int and dtype in dtypes.INEXACT:
        value = float(value)  # so that 0 and then 0.5 are one kernel
    return _full(value, shape, dtype)


@api
def full(
    shape: Any, fill_value: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """A tensor of `fill_value`. Without `dtype`, an int gives the default floating-point one.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        fill_value: A number or a one-element tensor.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.full([2], 7).tolist()
        [7.0, 7.0]
    """
    if dtype is None and isinstance(fill_value, bool | np.bool_ | complex):
        dtype = type(fill_value)
    return placed(filled(new_shape(shape), fill_value, dtype_or(dtype)), device, requires_grad, pin_memory)


def _constant(title: str, value: int, described: str) -> tuple[Any, Any]:
    """The functions `title` and `title_like`; also adds the method `new_title`."""

    def of_shape(
        shape: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
        device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
    ) -> Tensor:  # fmt: skip
        return placed(filled(new_shape(shape), value, dtype_or(dtype)), device, requires_grad, pin_memory)

    def like(
        x: Tensor, dtype: DTypeLike | None = None, name: str | None = None, *,
        device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
    ) -> Tensor:  # fmt: skip
        return full_like(x, value, dtype, device=device, requires_grad=requires_grad, pin_memory=pin_memory)

    def new(
        self: Tensor, size: Any, *,
        dtype: DTypeLike | None = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
    ) -> Tensor:  # fmt: skip
        return new_full(
            self, size, value, dtype=dtype, device=device, requires_grad=requires_grad, pin_memory=pin_memory
        )

    for function, name in ((of_shape, title), (like, f"{title}_like"), (new, f"new_{title}")):
        function.__name__ = function.__qualname__ = name
    of_shape.__doc__ = f"""{described} of the given shape.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: A dtype or its name; by default `get_default_dtype()`.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.{title}([2]).tolist()
        {[float(value)] * 2}
    """
    like.__doc__ = f"""{described} shaped like `x`.

    Args:
        dtype, device: By default those of `x`.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.{title}_like(paddle.to_tensor([5, 6])).tolist()
        {[value] * 2}
    """
    new.__doc__ = f"{described} in this tensor's dtype."
    method(api(variadic(1)(new)))
    return api(variadic(0)(of_shape)), api(like)


zeros, zeros_like = _constant("zeros", 0, "Zeros")
ones, ones_like = _constant("ones", 1, "Ones")
empty, empty_like = _constant("empty", 0, "A tensor to be filled later (zeros, in fact)")


@api
def full_like(
    x: Tensor, fill_value: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """A tensor of `fill_value` with the shape of `x`, and by default its dtype.

    Args:
        fill_value: A number, converted to the result's dtype.
        dtype: Overrides that of `x`.
        device: By default that of `x`.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.full_like(paddle.to_tensor([1, 2]), 7).tolist()
        [7, 7]
    """
    x = as_tensor(x)
    result = filled(shape_of(x), fill_value, dtype_or(dtype, dtype_of(x)))
    return placed(result, x.place if device is None else device, requires_grad, pin_memory)


@method
@api
def new_full(
    self: Tensor, size: Any, fill_value: Any, *,
    dtype: DTypeLike | None = None, device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """A tensor of `fill_value`, by default in this tensor's dtype and place."""
    result = filled(new_shape(size), fill_value, dtype_or(dtype, self._value.dtype))
    return placed(result, self.place if device is None else device, requires_grad, pin_memory)


@op(saves="nothing")
def _replace(old: Array, new: Array) -> Array:
    return new


def following(x: Tensor, fresh: Tensor) -> Tensor:
    """`fresh`, which passes back a gradient of zero if `x` needs one."""
    return _replace(x, fresh) if state.grad_enabled and not x.stop_gradient else fresh


def refill(x: Tensor, fresh: Tensor) -> Tensor:
    """Write `fresh` over `x`, which keeps its history."""
    return mutation.write(x, following(x, fresh))


@api(method=True)
def fill_(x: Tensor, value: Any) -> Tensor:
    """Set every element to `value`."""
    return refill(x, filled(shape_of(x), value, dtype_of(x)))


@api(method=True)
def zero_(x: Tensor) -> Tensor:
    """Set every element to zero."""
    return fill_(x, 0)


def _number(argument: Any) -> Any:
    number = argument if type(argument) is int else static(argument)
    number = number[0] if type(number) is tuple and len(number) == 1 else number
    if not isinstance(number, int | float):
        raise TypeError(f"(InvalidType) Expected a number or a one-element Tensor, got {argument!r}.")
    return number


def _progression(start: Any, end: Any, step: Any, dtype: np.dtype, closed: bool) -> Tensor:
    if dtype.kind in "iu":
        start, end, step = int(start), int(end), int(step)
    if step == 0:
        raise ValueError(f"(InvalidArgument) The step of a range cannot be 0 in {dtype.name}.")
    if dtype.kind in "iu":
        return from_host(np.arange(start, end + (closed and (1 if step > 0 else -1)), step).astype(dtype))
    # Paddle counts the steps in the result's precision: (1.3 - 1) / 0.1 is below 3 there, and above in float64.
    kind: Any = np.float64 if dtype == dtypes.FLOAT64 else np.float32
    steps = float(quietly(lambda: (kind(end) - kind(start)) / kind(step)))
    if not math.isfinite(steps):
        raise ValueError(f"(InvalidArgument) The range from {start} to {end} by {step} is not finite.")
    count = math.floor(steps) + 1 if closed else math.ceil(steps)
    return from_host((start + step * np.arange(count, dtype=np.float64)).astype(dtype))


@op
def _counted(start: Any, end: Any, step: int, dtype: np.dtype) -> Array:
    return jnp.arange(start, end, step, dtype)


@api
def arange(
    start: Any = 0, end: Any = None, step: Any = 1, dtype: DTypeLike | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False, name: str | None = None,
) -> Tensor:  # fmt: skip
    """`start`, `start + step`, ... short of `end`; int64 unless one of the three is a float.

    Args:
        start, end: Numbers or one-element tensors. A single one is the end, counted from 0.
        step: May be negative.
        dtype: Overrides that choice.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.arange(1, 8, 3).tolist()
        [1, 4, 7]
    """
    if jax_trace.here.recorder is not None and (is_free(start) or is_free(end)):  # under `jax.export`
        ends = (0, start) if end is None else (start, end)
        return _counted(*ends, _number(step), dtype_or(dtype, dtypes.INT64))  # type: ignore[no-any-return]
    start, end = (0, _number(start)) if end is None else (_number(start), _number(end))
    step = _number(step)
    kind = dtype_or(dtype, None if float in (type(start), type(end), type(step)) else dtypes.INT64)
    return placed(_progression(start, end, step, kind, False), device, requires_grad, pin_memory)


@api
def range(
    start: Any = 0, end: Any = None, step: Any = 1, dtype: DTypeLike | None = None, *,
    device: Any = None, requires_grad: bool = False, name: str | None = None,
) -> Tensor:  # fmt: skip
    """Like `arange`, but `end` is included and the default dtype is floating-point."""
    start, end = (0, start) if end is None else (start, end)
    result = _progression(_number(start), _number(end), _number(step), dtype_or(dtype), True)
    return placed(result, device, requires_grad)


def _spaced(start: Any, stop: Any, num: Any, dtype: np.dtype) -> np.ndarray:
    ends = [int(each) if dtype.kind in "iu" else each for each in (_number(start), _number(stop))]
    count = new_shape(one_int(num))[0]
    if dtype != dtypes.FLOAT32 or count < 2:
        return np.linspace(ends[0], ends[1], count)
    # Paddle's rounding: float32 steps, counted from the nearer end.
    first, last = np.array(ends, dtype)
    step, steps = (last - first) / dtype.type(count - 1), np.arange(count, dtype=dtype)
    return np.where(np.arange(count) < count // 2, first + step * steps, last - step * steps[::-1])


@api
def linspace(
    start: Any, stop: Any, num: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False,
) -> Tensor:  # fmt: skip
    """`num` evenly spaced values from `start` to `stop`, both included.

    Args:
        dtype: Floating-point by default, even for integer ends.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        out: A tensor to write the result to.

    Example:
        >>> paddle.linspace(0, 1, 5).tolist()
        [0.0, 0.25, 0.5, 0.75, 1.0]
    """
    kind = dtype_or(dtype)
    return placed(from_host(_spaced(start, stop, num, kind).astype(kind)), device, requires_grad)


@api
def logspace(
    start: Any, stop: Any, num: Any, base: Any = 10.0, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`base` to the powers `linspace(start, stop, num)`."""
    kind = dtype_or(dtype)
    return from_host(quietly(lambda: (_number(base) ** _spaced(start, stop, num, kind)).astype(kind)))


@api
def eye(
    num_rows: Any, num_columns: Any = None, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """Ones on the diagonal and zeros elsewhere.

    Args:
        num_rows, num_columns: The shape; square if only the first is given.
        dtype: A dtype or its name; by default `get_default_dtype()`.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.eye(2, 3, dtype="int32").tolist()
        [[1, 0, 0], [0, 1, 0]]
    """
    rows, columns = one_int(num_rows), one_int(num_rows if num_columns is None else num_columns)
    if min(rows, columns) < 0:
        raise TypeError(f"eye: the sizes must be non-negative ints, got {rows} and {columns}.")
    return placed(from_host(np.eye(rows, columns, dtype=dtype_or(dtype))), device, requires_grad, pin_memory)


@api
def shape(input: Tensor) -> Tensor:
    """The shape of `input` as an int64 tensor.

    `input.shape` gives the same sizes as Python ints.

    Args:
        out: A tensor to write the result to.

    Example:
        >>> paddle.shape(paddle.ones([2, 3])).tolist()
        [2, 3]
    """
    return from_host(np.array(shape_of(as_tensor(input)), dtypes.INT64))


@api(method=True)
def rank(input: Tensor) -> Tensor:
    """The number of axes as a 0-D int32 tensor."""
    return from_host(np.int32(input.ndim))
