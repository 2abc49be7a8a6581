"""Argument forms that the creation, random and shape functions share."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.access import dtype_of, set_stopped
from .._core.dispatch import mutation, staging
from .._core.dispatch.convert import int_tuple
from .._core.dispatch.registry import api
from .._core.ir.value import Shape
from .._core.place import CUDAPinnedPlace, as_place
from .._core.tensor import Tensor


def variadic(position: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let the list of sizes at `position` also be given as separate arguments: `zeros(2, 3)`."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def gathering(*args: Any, **kwargs: Any) -> Any:
            if len(args) > position + 1 and isinstance(args[position + 1], int | np.integer | Tensor):
                args = (*args[:position], args[position:])
            return function(*args, **kwargs)

        return gathering

    return decorate


def axis_may_lead(function: Callable[..., Any]) -> Callable[..., Any]:
    """Read `function(x, 1, index=i)` as `function(x, 1, i)`: PyTorch's order, which `function` tells by type."""

    @functools.wraps(function)
    def reordering(*args: Any, **kwargs: Any) -> Any:
        if "index" in kwargs and len(args) == 2 and isinstance(args[1], int):
            args = (*args, kwargs.pop("index"))
        return function(*args, **kwargs)

    return reordering


def paddles_only(function: Callable[..., Any]) -> Any:
    """`@api(method=True)` that refuses PyTorch's argument names, because its function means something else."""
    names = ("input", "tensor", "dim", "other", "split_size_or_sections")

    @functools.wraps(function)
    def refusing(*args: Any, **kwargs: Any) -> Any:
        if kwargs and (used := [name for name in names if name in kwargs]):
            raise TypeError(
                f"paddle.{function.__name__}() received unexpected keyword argument '{used[0]}'. "
                f"PyTorch's form is paddle.compat.{function.__name__}()."
            )
        return function(*args, **kwargs)

    return api(method=True, aliases=dict.fromkeys(names))(refusing)


def one_int(argument: Any) -> int:
    """An int from a number or a one-element tensor."""
    if type(argument) is int:
        return argument
    items = int_tuple(argument)
    if len(items) != 1:
        raise ValueError(f"(InvalidArgument) Expected one integer, got {list(items)}.")
    return items[0]


def new_shape(shape: Any) -> Shape:
    sizes = int_tuple(shape)
    if any(size < 0 for size in sizes):
        raise ValueError(f"(InvalidArgument) The sizes of a new tensor cannot be negative, got {list(sizes)}.")
    return sizes


def check_shape(
    shape: Any, op_name: str, expected_shape_type: Any = (list, tuple, Tensor),
    expected_element_type: Any = (int, Tensor), expected_tensor_dtype: Any = ("int32", "int64"),
) -> None:  # fmt: skip
    """In static mode, raise a TypeError unless `shape` is made of these types."""
    if staging.stager() is None:
        return
    items = shape if isinstance(shape, list | tuple) else []
    kinds = {dtype_of(each).name for each in (shape, *items) if isinstance(each, Tensor)}
    if (
        not isinstance(shape, expected_shape_type)
        or not all(isinstance(each, expected_element_type or object) for each in items)
        or not kinds <= set(expected_tensor_dtype or kinds)
    ):
        raise TypeError(f"{op_name}: a shape must be a list of ints or an integer Tensor, got {shape!r}.")


def dtype_or(dtype: Any, fallback: np.dtype | None = None) -> np.dtype:
    """`dtype` if given, else `fallback`, else the default floating-point one."""
    if dtype is not None:
        return dtypes.as_numpy(dtype)
    return dtypes.default_float() if fallback is None else fallback


def placed(fresh: Tensor, device: Any, requires_grad: bool, pin_memory: bool = False) -> Tensor:
    """Apply the keyword options of a creation function to its result."""
    if pin_memory:
        mutation.move(fresh, CUDAPinnedPlace())
    elif device is not None:
        mutation.move(fresh, as_place(device))
    if requires_grad:
        set_stopped(fresh, False)
    return fresh
