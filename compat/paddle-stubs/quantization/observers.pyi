# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.quantization.observers import AbsmaxObserver as AbsmaxObserver
from paddle_jax.quantization.observers import AbsmaxObserverLayer as AbsmaxObserverLayer
from paddle_jax.quantization._base import BaseObserver as BaseObserver
from paddle_jax.quantization.observers import GroupWiseWeightObserver as GroupWiseWeightObserver
from paddle_jax.quantization.observers import GroupWiseWeightObserverLayer as GroupWiseWeightObserverLayer
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax.quantization._base import QuanterFactory as _ObserverFactory
ObserverFactory = _ObserverFactory
from paddle_jax._core.tensor import Tensor as Tensor
def maximum(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.'
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Any: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.'
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.'
def __getattr__(name: str) -> Any: ...
