# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.incubate.asp import add_supported_layer as add_supported_layer
from paddle_jax.incubate.asp import calculate_density as calculate_density
from paddle_jax.incubate.asp import decorate as decorate
from paddle_jax.incubate.asp import prune_model as prune_model
from paddle_jax.incubate.asp import reset_excluded_layers as reset_excluded_layers
from paddle_jax.incubate.asp import set_excluded_layers as set_excluded_layers
def __getattr__(name: str) -> Any: ...
