# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle_jax.nn.quant.format import LinearDequanter as LinearDequanter
from paddle_jax.nn.quant.format import LinearQuanter as LinearQuanter
from paddle_jax.nn.quant.format import LinearQuanterDequanter as LinearQuanterDequanter
def __getattr__(name: str) -> Any: ...
