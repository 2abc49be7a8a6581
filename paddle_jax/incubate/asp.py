"""Structured sparsity: of every `m` neighbouring input weights of a unit, `n` are pruned. Eager mode only."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .. import nn, ops
from .._core.dispatch import mutation, staging
from .._core.runtime.grad_mode import grad_mode
from .._core.tensor import Tensor

__all__ = [
    "add_supported_layer",
    "calculate_density",
    "decorate",
    "prune_model",
    "reset_excluded_layers",
    "set_excluded_layers",
]

# By the start of a parameter's generated name: how to prune it, or None for the usual way.
_supported: dict[str, Callable[..., Any] | None] = {"linear": None, "fc": None, "conv2d": None}
_excluded: list[str] = []


def calculate_density(x: Any) -> float:
    """The share of elements that are not zero."""
    return float(np.count_nonzero(np.asarray(x)) / np.asarray(x).size)


def add_supported_layer(layer: Any, pruning_func: Callable[..., Any] | None = None) -> None:
    """Prune this kind of layer too. `pruning_func(weight, m, n, algorithm, name)` gives `(weight, mask)`."""
    kind = layer if isinstance(layer, type | str) else type(layer)
    _supported[kind if isinstance(kind, str) else nn._layer._snake_case(kind.__name__)] = pruning_func


def set_excluded_layers(param_names: Iterable[str], main_program: Any = None) -> None:
    """Leave alone the parameters whose names contain one of these."""
    _excluded.extend(param_names)


def reset_excluded_layers(main_program: Any = None) -> None:
    _excluded.clear()


def _mask(weight: np.ndarray, n: int, m: int) -> np.ndarray:
    """Zeros at the `n` smallest of each `m` weights along the inputs, which a convolution has on axis 1."""
    axis = 1 if weight.ndim == 4 else 0
    sizes = np.moveaxis(np.abs(weight), axis, -1)
    inputs = sizes.shape[-1]
    if inputs < m:
        return np.ones_like(weight)
    runs = np.pad(sizes.reshape(-1, inputs), [(0, 0), (0, -inputs % m)]).reshape(-1, m)
    kept = runs.argsort(kind="stable").argsort() >= n
    kept = kept.reshape(*sizes.shape[:-1], -1)[..., :inputs]
    return np.moveaxis(kept, -1, axis).astype(weight.dtype)


def prune_model(
    model: nn.Layer, n: int = 2, m: int = 4, mask_algo: str = "mask_1d", with_mask: bool = True
) -> dict[str, np.ndarray]:
    """Prune the weights now, and return the masks. With `with_mask`, a decorated optimizer keeps them pruned."""
    if not isinstance(model, nn.Layer) or staging.stager() is not None:
        raise NotImplementedError("prune_model takes a Layer, in eager mode; prune before making the Program.")
    if mask_algo != "mask_1d":
        raise NotImplementedError(f"mask_algo={mask_algo!r} is not supported; use 'mask_1d'.")
    masks = {}
    for parameter in model.parameters():
        layer, _, role = parameter.name.partition(".")
        known = [key for key in (parameter.name, layer, layer.rpartition("_")[0]) if key in _supported]
        if not known or not (role.startswith("w") or known[0] == parameter.name):
            continue
        if any(each in parameter.name for each in _excluded):
            continue
        weight, custom = parameter.astype("float32").numpy(), _supported[known[0]]
        if custom is None:
            weight = weight * (mask := _mask(weight, n, m))
        else:
            weight, mask = custom(weight, m, n, mask_algo, parameter.name)
        parameter.set_value(ops.to_tensor(weight).astype(parameter.dtype))
        masks[parameter.name] = mask
        if with_mask:
            parameter._sparsity_mask = ops.to_tensor(mask).astype(parameter.dtype)
    return masks


class OptimizerWithSparsityGuarantee:
    """An optimizer whose steps leave pruned weights at zero."""

    def __init__(self, optimizer: Any) -> None:
        self._optimizer = optimizer

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("_optimizer"), name)

    def _mask_again(self) -> None:
        with grad_mode(False):
            for parameter in self._optimizer._parameters():
                if (mask := getattr(parameter, "_sparsity_mask", None)) is not None:
                    mutation.assign(parameter, parameter * mask)

    def step(self) -> None:
        self._optimizer.step()
        self._mask_again()

    def minimize(self, loss: Tensor, *args: Any, **kwargs: Any) -> Any:
        result = self._optimizer.minimize(loss, *args, **kwargs)
        self._mask_again()
        return result


def decorate(optimizer: Any) -> OptimizerWithSparsityGuarantee:
    return OptimizerWithSparsityGuarantee(optimizer)
