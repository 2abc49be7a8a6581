"""Hooks that compute a layer's weight from other tensors before each call."""

from typing import Any, TypeVar

import jax.numpy as jnp

from ..._core.access import value_of
from ..._core.dispatch import mutation
from ..._core.dispatch.op import Array, op
from ..._core.tensor import Tensor, wrap
from .._layer import Layer
from .._parameter import Parameter
from ..functional import normalize
from ..functional._numerics import along, constant, float_op, p_norm
from ..initializer import Constant, Normal
from ..layers import Conv1DTranspose, Conv2DTranspose, Conv3DTranspose, Linear

AnyLayer = TypeVar("AnyLayer", bound=Layer)


def _hook_id(layer: Layer, kind: Any, name: str) -> int | None:
    hooks: Any = layer._forward_pre_hooks
    return next((key for key, hook in hooks.items() if isinstance(hook, kind) and hook.name == name), None)


def _weight_to_replace(layer: Layer, kind: type, name: str, dim: int) -> Parameter:
    if _hook_id(layer, kind, name) is not None:
        raise RuntimeError(f"{kind.__name__} is already applied to `{name}`.")
    weight = layer._parameters[name]
    if not -weight.ndim <= dim < weight.ndim:
        raise AssertionError(f"{kind.__name__}: dim must be in [{-weight.ndim}, {weight.ndim}), got {dim}.")
    return weight


def _add_copy(layer: Layer, name: str, source: Tensor) -> None:
    parameter = layer.create_parameter(source.shape, Constant(), source.dtype)
    parameter.set_value(source)
    layer.add_parameter(name, parameter)


def _lengths(v: Array, dim: int) -> Array:
    axes = tuple(axis for axis in range(v.ndim) if dim == -1 or axis != dim % v.ndim)
    return p_norm(v, 2, axes)


_initial_lengths = float_op(differentiable=False)(_lengths)


@float_op(host=False)
def _rescaled(v: Array, g: Array, dim: int) -> Array:
    return v * along(g / jnp.maximum(_lengths(v, dim), 1e-12), dim, v.ndim)


class WeightNorm:
    def __init__(self, name: str, dim: int) -> None:
        self.name, self.dim = name, dim

    def compute_weight(self, layer: Layer) -> Tensor:
        return _rescaled(getattr(layer, f"{self.name}_v"), getattr(layer, f"{self.name}_g"), self.dim)

    def __call__(self, layer: Layer, inputs: Any) -> None:
        setattr(layer, self.name, self.compute_weight(layer))


def weight_norm(layer: AnyLayer, name: str = "weight", dim: int | None = 0) -> AnyLayer:
    """Train a direction `<name>_v` and a length `<name>_g` per slice along `dim`; one in all if None or -1.

    Args:
        layer: Changed in place and returned. Its weight is computed again before each call.
        name: The parameter to replace.

    Example:
        >>> sorted(paddle.nn.utils.weight_norm(paddle.nn.Linear(2, 3)).state_dict())
        ['bias', 'weight_g', 'weight_v']
    """
    hook = WeightNorm(name, -1 if dim is None else dim)
    weight = _weight_to_replace(layer, WeightNorm, name, hook.dim)
    delattr(layer, name)
    _add_copy(layer, f"{name}_v", weight)
    _add_copy(layer, f"{name}_g", _initial_lengths(weight, hook.dim))
    hook(layer, ())
    layer.register_forward_pre_hook(hook)
    return layer


def remove_weight_norm(layer: AnyLayer, name: str = "weight") -> AnyLayer:
    """Undo `weight_norm`, keeping the weight's present value."""
    key = _hook_id(layer, WeightNorm, name)
    if key is None:
        raise ValueError(f"weight_norm is not applied to `{name}` of this {type(layer).__name__}.")
    hook: Any = layer._forward_pre_hooks.pop(key)
    weight = hook.compute_weight(layer)
    for suffix in ("", "_g", "_v"):
        delattr(layer, name + suffix)
    _add_copy(layer, name, weight)
    return layer


@op
def _spectrally_normalized(
    weight: Array, u: Array, v: Array, dim: int, iterations: int, eps: float
) -> tuple[Array, Array, Array]:
    def unit(x: Array) -> Array:
        return constant(x / jnp.maximum(p_norm(x, 2, 0), eps))

    matrix = jnp.moveaxis(weight, dim, 0).reshape(len(u), len(v))
    for _ in range(iterations):
        v = unit(u @ matrix)
        u = unit(matrix @ v)
    return weight / (u @ matrix @ v), u, v


class SpectralNorm:
    def __init__(self, name: str, n_power_iterations: int, dim: int, eps: float) -> None:
        self.name, self.n_power_iterations, self.dim, self.eps = name, n_power_iterations, dim, eps

    def __call__(self, layer: Layer, inputs: Any) -> None:
        original, *vectors = (getattr(layer, f"{self.name}_{suffix}") for suffix in ("orig", "u", "v"))
        iterations = self.n_power_iterations if layer.training else 0
        weight, *updated = _spectrally_normalized(original, *vectors, self.dim, iterations, self.eps)
        for vector, value in zip(vectors, updated if iterations else ()):
            mutation.assign(vector, value)
        setattr(layer, self.name, weight)


def spectral_norm(
    layer: AnyLayer, name: str = "weight", n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None
) -> AnyLayer:
    """Divide a weight by its largest singular value, estimated by power iteration on each training call.

    `dim` is the axis of the outputs: by default 1 for Linear and transposed convolutions, else 0.
    """
    if n_power_iterations <= 0:
        raise ValueError(f"spectral_norm: n_power_iterations must be positive, got {n_power_iterations}.")
    if dim is None:
        dim = int(isinstance(layer, Linear | Conv1DTranspose | Conv2DTranspose | Conv3DTranspose))
    weight = _weight_to_replace(layer, SpectralNorm, name, dim)
    delattr(layer, name)
    layer.add_parameter(f"{name}_orig", weight)
    setattr(layer, name, weight.clone())
    for suffix, size in (("u", weight.shape[dim]), ("v", weight.size // weight.shape[dim])):
        # Drawn as parameters so that later ones get the generated names that they have in Paddle.
        drawn = layer.create_parameter([size], Normal(), weight.dtype)
        layer.register_buffer(f"{name}_{suffix}", normalize(wrap(value_of(drawn)), axis=0, epsilon=eps))
    layer.register_forward_pre_hook(SpectralNorm(name, n_power_iterations, dim, eps))
    return layer
