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
def maximum(x: Tensor, y: Tensor | float | Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The larger of each pair, or NaN if either is. A tie splits the gradient.\n\nArgs:\n    x, y: Tensors whose shapes broadcast, as in NumPy.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.maximum(paddle.to_tensor([1, 5]), paddle.to_tensor(3)).tolist()\n    [3, 5]'
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None, *, out: Any = None) -> Any: '`x` where `condition` holds and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.\n\nBoth sides are computed, so a NaN in the side not chosen can still reach a gradient.\n\nArgs:\n    condition: A boolean tensor.\n    x, y: Tensors or numbers. All three broadcast.\n    out: A tensor to write the result to.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2, 3])\n    >>> paddle.where(x > 1, x, 0).tolist()\n    [0, 2, 3]'
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.\n\nArgs:\n    dtype, device: By default those of `x`.\n    requires_grad: True sets `stop_gradient` to False.\n    pin_memory: Put it in host memory that feeds a GPU.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.zeros_like(paddle.to_tensor([5, 6])).tolist()\n    [0, 0]'
def __getattr__(name: str) -> Any: ...
