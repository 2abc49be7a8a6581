# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax.nn.quant.format import LinearDequanter as LinearDequanter
from paddle_jax.nn.quant.format import LinearQuanter as LinearQuanter
from paddle_jax.nn.quant.format import LinearQuanterDequanter as LinearQuanterDequanter
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax.nn.quant._fake import statistic as statistic
def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: bool = True, *, out: Any = None) -> Tensor: 'A new tensor holding a copy of `data`. Python floats become float32; arrays keep their dtype.'
def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Zeros shaped like `x`.'
def __getattr__(name: str) -> Any: ...
