"""Tells an error which sublayer it came from."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any

import numpy as np

from .._core.base import tracebacks
from .._core.tensor import Tensor
from ._layer_tree import LayerTree

_MOST_SHOWN = 6


def _path(layer: LayerTree, frame: FrameType | None) -> str:
    """From the outermost Layer that has a method under way and holds `layer`."""
    callers = {}
    while frame is not None:
        if frame.f_code.co_varnames[:1] == ("self",) and isinstance(own := frame.f_locals.get("self"), LayerTree):
            callers[id(own)] = own
        frame = frame.f_back
    for root in reversed(callers.values()):
        for name, each in root.named_sublayers() if "_sub_layers" in vars(root) else ():
            if each is layer:
                return f"{type(root).__name__}.{name}"
    return ""


def _shown(argument: Any) -> str:
    if isinstance(argument, Tensor | np.ndarray):
        kind = str(argument.dtype).removeprefix("paddle.")
        return f"{'a NumPy array ' * isinstance(argument, np.ndarray)}{kind}{list(argument.shape)}"
    if type(argument) in (list, tuple) and any(isinstance(each, Tensor) for each in argument[:_MOST_SHOWN]):
        more = ", ..." * (len(argument) > _MOST_SHOWN)
        return f"({', '.join(map(_shown, argument[:_MOST_SHOWN]))}{more})"
    return repr(argument) if isinstance(argument, int | float | None) else f"a {type(argument).__name__}"


def locate(error: Exception, layer: Any, inputs: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
    """Only the innermost Layer counts. The message of an error that the user's code raised stays as it is."""
    message = error.args[0] if len(error.args) == 1 and isinstance(error.args[0], str) else None
    # A check that waited names its own line, which may lie in another Layer.
    if hasattr(error, "_is_located") or isinstance(error, StopIteration) or "op was called at" in (message or ""):
        return
    vars(error)["_is_located"] = True
    is_stock = type(layer).__module__.startswith("paddle_jax.") and "_sub_layers" in vars(layer)
    settings = f"({layer.extra_repr()})" if is_stock and layer.extra_repr() else ""
    kind, path = type(layer).__name__ + settings, _path(layer, sys._getframe(1))
    given = [*map(_shown, inputs), *(f"{name}={_shown(each)}" for name, each in kwargs.items())]
    where = f"In {f'{path}, a {kind}' if path else kind}, called with {', '.join(given) or 'no arguments'}."
    if message is not None and str(error) == message and tracebacks.comes_from_us(error):
        error.args = (f"{message}\n  {where}",)
    else:
        error.add_note(f"  {where}")
