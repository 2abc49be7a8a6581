"""Introduces Tensor to JAX, when this package is imported. The work is done in `interop/`, which loads later.

A pytree node is enough for nearly all of JAX. But the result for `grad` and a condition must be bare arrays, and a
loop does not take a Tensor for the array that it started from. So six functions are wrapped. Without Tensors they
do what they did.
"""

import functools
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

import jax

from . import _higher
from ._core import trees
from ._core.access import held_value
from ._core.base import tracebacks
from ._core.dispatch.registry import add_method
from ._core.runtime import jax_trace
from ._core.runtime.traced import Traced
from ._core.tensor import Tensor


def register(kind: type[Tensor], made_of: Callable[[Tensor], Tensor] = lambda tensor: tensor) -> None:
    jax.tree_util.register_pytree_node(
        kind,
        tracebacks.hiding(lambda tensor: _higher.pytree.flatten(tensor)),
        lambda wide, leaves: made_of(_higher.pytree.unflatten(wide, leaves)),
    )


def _array(result: Any) -> Any:
    return _higher.pytree.as_array(result) if isinstance(result, Tensor) else result


def _jax_array(self: Tensor) -> Callable[[], Any] | None:
    """Only for a traced one, or else `array * tensor` would drop the tensor's history."""
    return functools.partial(_array, self) if type(held_value(self)) is Traced else None


def _taking_a_tensor_for_a_result(transform: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(transform)
    def wrapper(fun: Any, argnums: Any = 0, has_aux: bool = False, *args: Any, **kwargs: Any) -> Any:
        @functools.wraps(fun, updated=())
        def function(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            result = fun(*args, **kwargs)
            if has_aux and isinstance(result, tuple | list) and len(result) == 2:
                return _array(result[0]), result[1]
            return _array(result)

        return transform(function if callable(fun) else fun, argnums, has_aux, *args, **kwargs)

    return wrapper


def _like(start: Any, end: Any) -> Any:
    """`end`, with Tensors and arrays where `start` has them."""
    layouts: list[Any] = [trees.flatten(start)[1], trees.flatten(end)[1]]
    if layouts[0] != layouts[1]:
        return end
    return jax.tree.unflatten(jax.tree.structure(start), jax.tree.leaves(end))


def _keeping_the_carry(loop: Callable[..., Any], first: int, **adapters: Any) -> Callable[..., Any]:
    """Its functions are adapted only after a first try, since JAX finds a trace again by their identity."""

    @functools.wraps(loop)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        try:
            return loop(*args, **kwargs)
        except TypeError as error:
            if not jax_trace.has_met or "pytree" not in str(error):
                raise
        given = list(args)
        for position, (name, adapter) in enumerate(adapters.items(), first):
            if name in kwargs:
                kwargs[name] = functools.partial(adapter, kwargs[name])
            else:
                given[position] = functools.partial(adapter, given[position])
        return loop(*given, **kwargs)

    return wrapper


def _taking_a_tensor_for_a_condition(cond: Callable[..., Any]) -> Callable[..., Any]:
    return functools.wraps(cond)(lambda pred, *args, **kwargs: cond(_array(pred), *args, **kwargs))


def _scan_step(body: Any, carry: Any, x: Any) -> Any:
    following, y = body(carry, x)
    return _like(carry, following), y


def _trip(body: Any, *arguments: Any) -> Any:
    return _like(arguments[-1], body(*arguments))


def _replace(module: Any, name: str, wrap: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
    """Also in the modules that are importing us, which may have said `from jax import grad` a line earlier."""
    original = getattr(module, name)
    setattr(module, name, wrapper := wrap(original, *args, **kwargs))
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if frame.f_globals.get(name) is original:
            frame.f_globals[name] = wrapper
        frame = frame.f_back


register(Tensor)
add_method("__jax_array__", property(_jax_array))
_replace(jax, "grad", _taking_a_tensor_for_a_result)
_replace(jax, "value_and_grad", _taking_a_tensor_for_a_result)
_replace(jax.lax, "cond", _taking_a_tensor_for_a_condition)
_replace(jax.lax, "scan", _keeping_the_carry, 0, f=_scan_step)
_replace(jax.lax, "while_loop", _keeping_the_carry, 0, cond_fun=lambda test, x: _array(test(x)), body_fun=_trip)
_replace(jax.lax, "fori_loop", _keeping_the_carry, 2, body_fun=_trip)
