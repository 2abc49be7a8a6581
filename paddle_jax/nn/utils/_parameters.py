"""Functions of a whole list of parameters."""

import itertools
import math
from collections.abc import Iterable, Sequence

import jax.numpy as jnp

from ..._core.autograd.sparse import stored
from ..._core.dispatch import mutation
from ..._core.dispatch.checks import same_dtype
from ..._core.dispatch.convert import as_tensor
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.ir.value import Shape
from ..._core.tensor import Tensor
from ..functional._numerics import like, p_norm, widened


def _gradients(parameters: Tensor | Iterable[Tensor]) -> list[Tensor]:
    listed = [parameters] if isinstance(parameters, Tensor) else parameters
    return [stored(each.grad) for each in listed if each.grad is not None]


def _replace(targets: Sequence[Tensor], sources: Sequence[Tensor]) -> None:
    for target, source in zip(targets, sources):
        mutation.overwrite(target, source)


@op(differentiable=False)
def _clip_by_norm(gradients: Sequence[Array], max_norm: Scalar, norm_type: float) -> tuple[Array, list[Array]]:
    total = p_norm(jnp.stack([p_norm(widened(each), norm_type, None) for each in gradients]), norm_type, None)
    scale = jnp.minimum(max_norm / (total + 1e-6), 1)
    return total, [like(each * scale, each) for each in gradients]


def clip_grad_norm_(
    parameters: Tensor | Iterable[Tensor],
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
) -> Tensor:
    """Scale the gradients so that their joint norm is at most `max_norm`; returns the norm that they had."""
    if norm_type not in (0, 1, 2, math.inf):
        raise ValueError(f"clip_grad_norm_: norm_type must be 0, 1, 2 or inf, got {norm_type}.")
    gradients = _gradients(parameters)
    if not gradients:
        return as_tensor(0.0)
    total, clipped = _clip_by_norm(gradients, max_norm, norm_type)
    if error_if_nonfinite and not math.isfinite(total):
        raise RuntimeError(
            f"clip_grad_norm_: the norm of the gradients is {float(total)}, so nothing was clipped."
        )
    _replace(gradients, clipped)
    return total


@op(differentiable=False)
def _clip_by_value(gradients: Sequence[Array], limit: Scalar) -> list[Array]:
    return [jnp.clip(each, -limit, limit) for each in gradients]


def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: float) -> None:
    """Limit each element of the gradients to `[-clip_value, clip_value]`."""
    if gradients := _gradients(parameters):
        _replace(gradients, _clip_by_value(gradients, float(clip_value)))


@op(differentiable=False)
def _joined(parameters: Sequence[Array]) -> Array:
    same_dtype("parameters_to_vector", *parameters)
    return jnp.concatenate([each.ravel() for each in parameters])


def parameters_to_vector(parameters: Iterable[Tensor], name: str | None = None) -> Tensor:
    """All the elements in one vector. It is a new leaf: no gradient flows back to the parameters."""
    vector = _joined(list(parameters))
    vector.stop_gradient = False
    return vector


@op(differentiable=False)
def _parted(vector: Array, shapes: tuple[Shape, ...]) -> list[Array]:
    ends = list(itertools.accumulate(map(math.prod, shapes), initial=0))
    if len(vector) < ends[-1]:
        raise ValueError(f"vector_to_parameters: the parameters have {ends[-1]} elements, got {len(vector)}.")
    return [vector[start:stop].reshape(shape) for shape, start, stop in zip(shapes, ends, ends[1:])]


def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor], name: str | None = None) -> None:
    """Fill the parameters from the start of `vec`."""
    if vec.ndim != 1:
        raise AssertionError(f"vector_to_parameters: vec must have one axis, got shape {list(vec.shape)}.")
    targets = list(parameters)
    _replace(targets, _parted(vec, [each.shape for each in targets]))
