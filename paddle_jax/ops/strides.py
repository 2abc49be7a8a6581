"""Views described by where their elements would lie in Paddle's memory, and views in another dtype."""

import math
from typing import Any

import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes
from .._core.access import array_of, dtype_of, shape_of, value_of, view_of
from .._core.dispatch import mutation
from .._core.dispatch.checks import axis_index
from .._core.dispatch.convert import from_host, int_tuple
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import add_method, api, method
from .._core.ir import striding
from .._core.tensor import Tensor, wrap
from ._arguments import new_shape, variadic
from .creation import filled
from .gathering import take
from .joining import concat
from .reshaping import can_view, flatten, reshape, reshaped_view, resolved_shape

__all__ = ["as_complex", "as_real", "as_strided", "unfold", "view", "view_as", "view_as_complex", "view_as_real"]
_RETYPED = "The memory layout of a view in another dtype is unknown; clone() it first."


def _base(x: Tensor) -> Tensor:
    return x if (view := view_of(x)) is None else x._base(view)


def _positions(x: Tensor) -> np.ndarray:
    """Where each element of `x` lies in its storage."""
    base = _base(x)
    positions = from_host(np.arange(base.size).reshape(base.shape))
    own = view_of(x)
    for cut in own.cut.chain() if own else ():
        if isinstance(cut.take, _Retyping):
            raise NotImplementedError(_RETYPED)
        positions = cut.take(positions)
    return array_of(positions)


@method
def stride(self: Tensor, dim: int | None = None) -> Any:
    """How many elements apart neighbours lie along each axis, or along `dim`."""
    steps = self._strides()
    if steps is None:
        raise NotImplementedError(_RETYPED)
    return steps if dim is None else steps[axis_index(dim, self.ndim, "stride")]


def _offset(x: Tensor) -> int:
    """How many bytes into its storage the first element lies."""
    return int(_positions(x).flat[0]) * dtype_of(x).itemsize if view_of(x) and x.size else 0


add_method("get_strides", stride)
add_method("strides", property(stride))
add_method("offset", property(_offset))


@api(method=True)
def as_strided(x: Tensor, shape: Any, stride: Any, offset: int = 0, name: str | None = None) -> Tensor:
    """A view of the storage behind `x`. As in Paddle, `stride` counts elements but `offset` counts bytes."""
    base, shape, steps = _base(x), new_shape(shape), int_tuple(stride)
    if (view := view_of(x)) is not None and not view.shares_history:
        base = mutation.detach(base) if x.stop_gradient else x
    start, remainder = divmod(offset, dtype_of(x).itemsize)
    positions = striding.Placement(start, shape, list(steps)).positions()
    inside = not positions.size or (positions.min() >= 0 and positions.max() < base.size)
    if remainder or len(steps) != len(shape) or not inside or base.dtype != x.dtype:
        raise ValueError(
            f"(InvalidArgument) as_strided: shape {list(shape)} with strides {list(steps)} from byte {offset} "
            f"does not lie on the {base.size} {dtype_of(base).name} elements of the storage."
        )

    def pick(whole: Tensor) -> Tensor:
        return take(whole, from_host(positions), "clip")

    return mutation.as_view(base, pick(base), pick, strides=lambda _: list(steps))


@op(host=True, saves="nothing")
def _sliding_windows(x: Array, axis: int, size: int, step: int) -> Array:
    xp = namespace(x)
    windows = xp.arange(0, x.shape[axis] - size + 1, step)[:, None] + xp.arange(size)
    return xp.moveaxis(x[(slice(None),) * axis + (windows,)], axis + 1, -1)


@api(method=True)
def unfold(x: Tensor, axis: int, size: int, step: int, name: str | None = None) -> Tensor:
    """A view of the windows of `size` that start every `step` along `axis`; a new last axis runs over each."""
    axis = axis_index(axis, x.ndim, "unfold")
    if not x.ndim or not 0 <= size <= x.shape[axis] or step <= 0:
        raise ValueError(
            f"(InvalidArgument) unfold: no windows of {size} every {step} in {list(x.shape)}[{axis}]."
        )
    return mutation.as_view(
        x,
        _sliding_windows(x, axis, size, step),
        lambda whole: _sliding_windows(whole, axis, size, step),
        strides=lambda old: [*old[:axis], old[axis] * step, *old[axis + 1 :], old[axis]],
    )


class _Retyping:
    """Takes a view whose elements are not those of its source."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self._function, self._arguments = function, arguments

    def __call__(self, whole: Tensor) -> Tensor:
        return self._function(whole, *self._arguments)


def _retyped(x: Tensor, there: _Retyping, back: _Retyping, as_view: Any = mutation.as_view) -> Tensor:
    result = there(x)
    old, new = shape_of(x), shape_of(result)

    def strides(before: list[int]) -> list[int] | None:
        return before if old == new else striding.row_major(new) if before == striding.row_major(old) else None

    return as_view(x, result, there, lambda whole, part: back(part), strides=strides, keeps_order=True)


@op(saves="nothing")
def _as_complex(x: Array) -> Array:
    if x.shape[-1:] != (2,) or x.dtype not in (dtypes.FLOAT32, dtypes.FLOAT64):
        raise ValueError(
            f"(InvalidArgument) as_complex takes float pairs [..., 2], got {x.dtype} {list(x.shape)}."
        )
    return lax.complex(x[..., 0], x[..., 1])


@op(host=True, saves="nothing")
def _as_real(x: Array) -> Array:
    if x.dtype not in dtypes.COMPLEXES:
        raise RuntimeError(f"(NotFound) as_real needs a complex input, got {x.dtype.name}.")
    return namespace(x).stack([x.real, x.imag], -1)


@api(method=True)
def as_complex(x: Tensor, name: str | None = None) -> Tensor:
    """A view of the pairs along the last axis as complex numbers."""
    return _retyped(x, _Retyping(_as_complex), _Retyping(_as_real), mutation.as_strided_view)


@api(method=True)
def as_real(x: Tensor, name: str | None = None) -> Tensor:
    """A view of complex numbers as pairs along a new last axis."""
    return _retyped(x, _Retyping(_as_real), _Retyping(_as_complex), mutation.as_strided_view)


@api(method=True)
def view_as_complex(input: Tensor) -> Tensor:
    """`as_complex` under PyTorch's name."""
    return as_complex(input)


@api(method=True)
def view_as_real(input: Tensor) -> Tensor:
    """`as_real` under PyTorch's name."""
    return as_real(input)


@op(differentiable=False)
def _reinterpret(x: Array, dtype: np.dtype) -> Array:
    return jnp.asarray(x).view(dtype)


@api(method=True, aliases={"size": "shape_or_dtype", "dtype": "shape_or_dtype"})
@variadic(1)
def view(x: Tensor, shape_or_dtype: Any, name: str | None = None) -> Tensor:
    """A view of `x` with another shape, or of its bytes in another dtype. Unlike `reshape`, it never copies."""
    wanted = shape_or_dtype
    if isinstance(wanted, dtypes.DTypeLike):
        return _retyped(x, _Retyping(_reinterpret, dtypes.as_numpy(wanted)), _Retyping(_reinterpret, dtype_of(x)))
    shape = resolved_shape(int_tuple(wanted), shape_of(x))
    if not can_view(x, shape):
        raise ValueError(
            f"(InvalidArgument) view: the elements of this {list(x.shape)} tensor are not spaced so that they "
            f"form shape {list(shape)}; use reshape()."
        )
    return reshaped_view(x, shape)


@api(method=True)
def view_as(x: Tensor, other: Tensor, name: str | None = None) -> Tensor:
    """`view` with the shape of `other`."""
    return view(x, shape_of(other))


@api(method=True)
def resize_(x: Tensor, shape: Any, fill_zero: bool = False, name: str | None = None) -> Tensor:
    """Give `x` a shape of any size: its elements are cut short or followed by zeros."""
    sizes, flat = new_shape(shape), flatten(wrap(value_of(x)))
    count = math.prod(sizes)
    padding = filled((max(count - x.size, 0),), 0, dtype_of(x))
    return mutation.write(x, reshape(concat([flat[:count], padding]), sizes), may_resize=True)


@api(method=True)
def set_(
    x: Tensor, source: Tensor | None = None, shape: Any = None, stride: Any = None, offset: int = 0,
    name: str | None = None,
) -> Tensor:  # fmt: skip
    """Make `x` a view of `source`, laid out as for `as_strided`; without `source`, an empty tensor."""
    source = filled((0,), 0, dtype_of(x)) if source is None else mutation.detach(source)
    if shape is None and stride is None and not offset:
        return mutation.reshape_in_place(x, lambda _: source)
    sizes = shape_of(source) if shape is None else new_shape(shape)
    steps = striding.row_major(sizes) if stride is None else stride
    return mutation.reshape_in_place(x, lambda _: as_strided(source, sizes, steps, offset))
