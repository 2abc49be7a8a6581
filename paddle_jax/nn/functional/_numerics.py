"""Formulas that activations and losses share. Each runs on NumPy and on JAX."""

import functools
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from ..._core.backends import host
from ..._core.dispatch.checks import floating_only
from ..._core.dispatch.op import Array, namespace, op
from ..._core.dispatch.op import is_traced as is_traced
from ..._core.dtypes import FLOAT32
from ..._core.ir.routine import PULLBACK, rewritable
from ...ops._numerics import constant as constant
from ...ops._numerics import widened as widened
from ...ops.softmaxes import shifted as shifted


def like(x: Array, model: Array) -> Array:
    return x if x.dtype == model.dtype else x.astype(model.dtype)


def float_op(
    takes_complex: bool = False, elementwise: bool = False, **options: Any
) -> Callable[[Callable[..., Array]], Any]:
    """`@op` for a formula that runs on NumPy too, on a float first argument whose dtype the result has.

    NumPy takes a large array in blocks, if the formula is `elementwise` in that argument and has no other tensor.
    """

    def decorate(formula: Callable[..., Array]) -> Any:
        @functools.wraps(formula)
        def body(x: Array, *args: Any) -> Array:
            if x.dtype is FLOAT32:
                if elementwise and type(x) is np.ndarray and x.size > 2 * host.BLOCK:
                    return host.in_blocks(lambda part: formula(part, *args), x)
                return like(formula(x, *args), x)
            if not (takes_complex and x.dtype.kind == "c"):
                floating_only(formula.__name__.lstrip("_"), x)
            return like(formula(widened(x), *args), x)

        return op(body, **{"host": True, **options})

    return decorate


def keeping_its_slope(formula: Callable[..., Array]) -> Callable[..., Array]:
    """An elementwise formula that keeps one array for backward, where each product in it would keep two."""

    @functools.wraps(formula)
    def traced_so(x: Array, *args: Any) -> Array:
        if not is_traced(x) or x.dtype.kind == "c":
            return formula(x, *args)
        function = jax.custom_jvp(lambda x: formula(x, *args))

        @function.defjvp
        def along_the_slope(primals: tuple[Array], tangents: tuple[Array]) -> tuple[Array, Array]:
            y, pull = jax.vjp(lambda x: formula(x, *args), *primals)
            with rewritable(PULLBACK):
                return y, tangents[0] * pull(jnp.ones_like(y))[0]

        return function(x)

    return traced_so


def where(condition: Array, x: Array, y: Array) -> Array:
    return jnp.where(condition, x, y) if is_traced(condition) else host.where(condition, x, y)


def positive_part(x: Array) -> Array:
    """`max(x, 0)`, with gradient 0 at 0."""
    return where(x <= 0, 0, x)


def magnitude(x: Array) -> Array:
    """`abs(x)`, with gradient 0 at 0."""
    return x * namespace(x).sign(x)


def logistic(x: Array) -> Array:
    return lax.logistic(x) if is_traced(x) else 1 / (1 + namespace(x).exp(-x))


def log_logistic(x: Array) -> Array:
    """`log(sigmoid(x))`, which neither overflows nor has a kink at 0."""
    xp, negative = namespace(x), x.real < 0
    return where(negative, x, 0) - xp.log1p(xp.exp(where(negative, x, -x)))


def log_sum_exp(x: Array, axis: int | None) -> Array:
    """For a `shifted` array; keeps the axis."""
    xp = namespace(x)
    return xp.log(xp.exp(x).sum(axis, keepdims=True))


def p_norm(x: Array, p: float, axis: int | tuple[int, ...] | None, keepdims: bool = False) -> Array:
    """The vector norm, with gradient 0 where it is 0."""
    xp = namespace(x)
    if p == 0:
        return like(x != 0, x).sum(axis, keepdims=keepdims)
    if abs(p) == float("inf"):
        return (xp.max if p > 0 else xp.min)(magnitude(x), axis, keepdims=keepdims)
    if p == 1:
        return magnitude(x).sum(axis, keepdims=keepdims)
    powers = x * x if p == 2 else xp.where(x == 0, 0 if p > 0 else xp.inf, xp.abs(xp.where(x == 0, 1, x)) ** p)
    total = powers.sum(axis, keepdims=keepdims)
    safe = xp.where(total == 0, 1, total)
    return xp.where(total == 0, 0, xp.sqrt(safe) if p == 2 else safe ** (1 / p))


def along(vector: Array, axis: int, ndim: int) -> Array:
    """`vector`, shaped to broadcast along `axis`."""
    return vector.reshape([vector.size if each == axis % ndim else 1 for each in range(ndim)])


def reduced(loss: Array, reduction: str) -> Array:
    if reduction == "none":
        return loss
    check_reduction(reduction)
    total = widened(loss).sum()
    return like(total / loss.size if reduction == "mean" else total, loss)


def check_reduction(reduction: str) -> str:
    if reduction not in ("mean", "sum", "none"):
        raise ValueError(f'reduction must be "mean", "sum" or "none", got {reduction!r}.')
    return reduction


def same_shape(name: str, *arrays: Any) -> None:
    shapes = [list(each.shape) for each in arrays]
    if any(shape != shapes[0] for shape in shapes):
        raise ValueError(f"(InvalidArgument) {name}: the inputs must have one shape, got {shapes}.")
