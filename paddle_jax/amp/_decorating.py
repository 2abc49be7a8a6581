"""`decorate`: prepares models and optimizers for training with 16-bit parameters."""

from __future__ import annotations

import functools
from typing import Any

from .. import nn
from .._core import dtypes
from .._core.dispatch import staging
from .._core.tensor import Tensor
from ..nn._layer import _move
from ._casting import amp_global_state
from ._policy import HALVES, is_available

_SAVE_DTYPES = ("float16", "bfloat16", "float32", "float64")
_BATCH_NORMS = ("BatchNorm", "BatchNorm1D", "BatchNorm2D", "BatchNorm3D", "SyncBatchNorm")
# These have the range that they need in bfloat16.
_SAMPLE_NORMS = (nn.LayerNorm, nn.InstanceNorm1D, nn.InstanceNorm2D, nn.InstanceNorm3D)


def _is_named(thing: Any, names: tuple[str, ...]) -> bool:
    """`isinstance`, for classes that are defined on top of this package."""
    return any(kind.__name__ in names for kind in type(thing).__mro__)


def _checked_models(models: Any) -> list[nn.Layer]:
    if not isinstance(models, nn.Layer | list):
        raise TypeError(f"decorate: `models` must be a Layer or a list of them, got {type(models).__name__}.")
    listed = models if isinstance(models, list) else [models]
    for model in listed:
        if not isinstance(model, nn.Layer):
            raise RuntimeError(f"decorate: each model must be a Layer, got {type(model).__name__}.")
        if _is_named(model, ("DataParallel",)):
            raise RuntimeError("decorate the model first, and then wrap it in DataParallel.")
    return listed


def _checked_optimizers(optimizers: Any) -> list[Any]:
    listed = optimizers if isinstance(optimizers, list) else [] if optimizers is None else [optimizers]
    for optimizer in listed:
        if not hasattr(optimizer, "step"):
            error = RuntimeError if listed is optimizers else TypeError
            raise error(f"decorate: `optimizers` must be an Optimizer or a list of them, got {optimizer!r}.")
    return [getattr(optimizer, "_inner_opt", optimizer) for optimizer in listed]


def _exclude(layers: list[nn.Layer], excluded: Any) -> None:
    """An excluded instance takes its sublayers with it; an excluded class does not."""
    for each in excluded if isinstance(excluded, list | tuple) else [] if excluded is None else [excluded]:
        if isinstance(each, nn.Layer):
            chosen = each.sublayers(include_self=True)
        elif isinstance(each, type) and issubclass(each, nn.Layer):
            chosen = [layer for layer in layers if isinstance(layer, each)]
        else:
            raise TypeError(f"decorate: `excluded_layers` must hold Layers or Layer classes, got {each!r}.")
        for layer in chosen:
            layer._cast_to_low_precision = False


def need_keep_fp32(layer: nn.Layer, dtype: str) -> bool:
    return (
        not layer._cast_to_low_precision
        or _is_named(layer, _BATCH_NORMS)
        or (dtype == "float16" and isinstance(layer, _SAMPLE_NORMS))
    )


def _cast_layer(layer: nn.Layer, dtype: str) -> None:
    for tensor in (*layer._parameters.values(), *layer._buffers.values()):
        if tensor is not None and dtypes.as_numpy(tensor.dtype) in dtypes.FLOATS:
            if (stager := staging.stager()) is not None:
                stager.retype(tensor, HALVES[dtype])
            else:
                _move(tensor, None, HALVES[dtype])
    layer._dtype = dtypes.PUBLIC[HALVES[dtype]]


def _cast_state(dtype: str, state: dict[str, Tensor]) -> None:
    for key, tensor in state.items():
        if (
            dtypes.as_numpy(tensor.dtype) in dtypes.FLOATS
            and tensor.dtype != dtypes.PUBLIC[dtypes.as_numpy(dtype)]
        ):
            state[key] = tensor.detach().astype(dtype)
            state[key].name = tensor.name


def decorate(
    models: Any,
    optimizers: Any = None,
    level: str = "O1",
    dtype: str = "float16",
    master_weight: bool | None = None,
    save_dtype: str | None = None,
    master_grad: bool = False,
    excluded_layers: Any = None,
) -> Any:
    """At "O2", cast the models' parameters to `dtype` in place. Returns `models`, or `(models, optimizers)`.

    Normalization layers and `excluded_layers` stay in float32. The optimizers keep a float32 copy of each
    parameter unless `master_weight` is False. With `master_grad`, gradients add up in float32. `state_dict()`
    gives `save_dtype`. At "O1" there is nothing to do.

    Args:
        models, optimizers: One of each, or lists.
        level: "O1" or "O2".
        dtype: "float16" or "bfloat16".

    Example:
        >>> net = paddle.nn.Linear(2, 2)
        >>> paddle.amp.decorate(net, level="O1") is net
        True
    """
    levels = ("O1", "O2") if staging.stager() is None else ("O0", "OD", "O1", "O2")
    if level not in levels:
        raise ValueError(f"decorate: level must be one of {', '.join(levels)}; got {level!r}.")
    if dtype not in HALVES:
        raise ValueError(f"decorate: dtype must be 'float16' or 'bfloat16', got {dtype!r}.")
    if level == "O2" and is_available():
        if save_dtype not in (None, *_SAVE_DTYPES):
            raise ValueError(f"decorate: save_dtype must be one of {', '.join(_SAVE_DTYPES)}; got {save_dtype!r}.")
        layers = [layer for model in _checked_models(models) for layer in model.sublayers(include_self=True)]
        inner_optimizers = _checked_optimizers(optimizers)
        _exclude(layers, excluded_layers)
        for optimizer in inner_optimizers:
            optimizer._multi_precision = master_weight is not False
        for layer in layers:
            if not need_keep_fp32(layer, dtype):
                _cast_layer(layer, dtype)
            if save_dtype is not None:
                layer.register_state_dict_hook(functools.partial(_cast_state, save_dtype))
            for parameter in layer._parameters.values() if master_grad else ():
                if parameter is not None and dtypes.as_numpy(parameter.dtype) in HALVES.values():
                    parameter._has_master_grad = amp_global_state().use_master_grad = True
    return models if optimizers is None else (models, optimizers)


amp_decorate = decorate
