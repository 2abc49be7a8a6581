"""Gradient clipping for an optimizer's `grad_clip`."""

import functools
import operator
from collections.abc import Sequence
from typing import Any, TypeAlias

import jax.numpy as jnp
from jax import lax

from .. import _lazy
from .._core import dtypes
from .._core.autograd.sparse import stored, with_stored
from .._core.dispatch import mutation
from .._core.dispatch.op import Array, Scalar, op
from .._core.tensor import Tensor

__all__ = ["ClipGradByGlobalNorm", "ClipGradByNorm", "ClipGradByValue"]

ParamsGrads: TypeAlias = list[tuple[Tensor, Tensor]]


def _squared_norm(x: Array) -> Array:
    """In `lax`, which traces several times as fast: a model has hundreds of gradients."""
    x = x if x.dtype in (dtypes.FLOAT32, dtypes.FLOAT64) else x.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32))
    squares = lax.real(lax.mul(x, lax.conj(x))) if x.dtype in dtypes.COMPLEXES else lax.mul(x, x)
    return lax.reduce_sum(squares, range(x.ndim))


def _shrinking_factor(gradients: Sequence[Array], limit: Scalar) -> Array:
    norm = jnp.sqrt(functools.reduce(operator.add, map(_squared_norm, gradients)))
    return jnp.where(norm <= limit, 1, limit / norm)


@op(differentiable=False)
def _global_norm_factor(gradients: Sequence[Array], limit: Scalar) -> Array:
    return _shrinking_factor(gradients, limit)


@op(differentiable=False)
def _scale_gradient(gradient: Array, factor: Array) -> Array:
    return (gradient * factor).astype(gradient.dtype)


@op(differentiable=False)
def _clip_norm(gradient: Array, limit: Scalar) -> Array:
    return (gradient * _shrinking_factor([gradient], limit)).astype(gradient.dtype)


@op(differentiable=False)
def _clip_values(gradient: Array, low: Scalar, high: Scalar) -> Array:
    return jnp.clip(gradient, low, high)


def _scale_in_place(gradient: Tensor, factor: Tensor) -> Tensor:
    mutation.assign(gradient, _scale_gradient(gradient, factor))
    return gradient


def needs_clip(parameter: Tensor) -> bool:
    return getattr(parameter, "need_clip", True)


def _clipped(params_grads: ParamsGrads, clip: Any, *arguments: Any) -> ParamsGrads:
    def clipped(gradient: Tensor) -> Tensor:
        result = clip(elements := stored(gradient), *arguments)
        return gradient if result is elements else with_stored(gradient, result)

    return [(p, clipped(g) if needs_clip(p) else g) for p, g in params_grads if g is not None]


class ClipGradBase:
    """Maps (parameter, gradient) pairs to clipped ones. A subclass defines `_dygraph_clip`."""

    def __call__(self, params_grads: ParamsGrads) -> ParamsGrads:
        return self._dygraph_clip(params_grads)

    def _dygraph_clip(self, params_grads: ParamsGrads) -> ParamsGrads:
        raise NotImplementedError(f"{type(self).__name__} must define `_dygraph_clip`.")


class ClipGradByValue(ClipGradBase):
    """Limits each element to `[min, max]`; `min` defaults to `-max`."""

    def __init__(self, max: float, min: float | None = None) -> None:
        if min is None and max <= 0:
            raise AssertionError(f"ClipGradByValue: without `min`, `max` must be positive, got {max}.")
        self.max, self.min = float(max), float(-max if min is None else min)

    def __str__(self) -> str:
        return f"Clip Gradient By Value, min = {self.min:f}, max={self.max:f}"

    def _dygraph_clip(self, params_grads: ParamsGrads) -> ParamsGrads:
        if self.min > self.max:
            raise ValueError(f"(InvalidArgument) ClipGradByValue: min {self.min} is above max {self.max}.")
        return _clipped(params_grads, _clip_values, self.min, self.max)


class ClipGradByNorm(ClipGradBase):
    """Scales each gradient down until its own L2 norm is at most `clip_norm`."""

    def __init__(self, clip_norm: float) -> None:
        self.clip_norm = float(clip_norm)

    def __str__(self) -> str:
        return f"Gradient Clip By Norm, clip_norm={self.clip_norm:f}"

    def _dygraph_clip(self, params_grads: ParamsGrads) -> ParamsGrads:
        return _clipped(params_grads, _clip_norm, self.clip_norm)


class ClipGradByGlobalNorm(ClipGradBase):
    """Scales all gradients by one factor until their joint L2 norm is at most `clip_norm`.

    Unlike the other two kinds, it writes to `.grad` itself.
    Parameters with `need_clip=False` neither count nor change. Each parameter group is clipped on its own.

    Args:
        clip_norm: The limit. Pass the object as an optimizer's `grad_clip`.
        group_name, auto_skip_clip: Do not change the result.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> sgd = paddle.optimizer.SGD(0.5, parameters=[w], grad_clip=paddle.nn.ClipGradByGlobalNorm(1.0))
        >>> (100 * w).sum().backward()
        >>> sgd.step()
        >>> w.numpy().round(3)
        array([0.5], dtype=float32)
    """

    def __init__(self, clip_norm: float, group_name: str = "default_group", auto_skip_clip: bool = False) -> None:
        self.clip_norm, self.group_name, self.auto_skip_clip = float(clip_norm), group_name, auto_skip_clip

    def __str__(self) -> str:
        return f"Gradient Clip By GlobalNorm, global_norm={self.clip_norm:f}"

    def _factor(self, params_grads: ParamsGrads) -> Tensor | None:
        gradients = [stored(g) for p, g in params_grads if g is not None and needs_clip(p)]
        return _global_norm_factor(gradients, self.clip_norm) if gradients else None

    def _dygraph_clip(self, params_grads: ParamsGrads) -> ParamsGrads:
        return _clipped(params_grads, _scale_in_place, self._factor(params_grads))


__getattr__ = _lazy.loader(__name__)
