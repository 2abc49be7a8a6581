# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.containers import LayerDict as LayerDict
from paddle_jax.nn.layers.containers import LayerList as LayerList
from paddle_jax.nn.layers.containers import LayerDict as _ModuleDict
ModuleDict = _ModuleDict
from paddle_jax.nn.layers.containers import LayerList as _ModuleList
ModuleList = _ModuleList
from paddle_jax.nn.layers.containers import ParameterDict as ParameterDict
from paddle_jax.nn.layers.containers import ParameterList as ParameterList
from paddle_jax.nn.layers.containers import Sequential as Sequential
def __getattr__(name: str) -> Any: ...
