# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.densenet import DenseNet as DenseNet
from paddle_jax.vision.models.densenet import densenet121 as densenet121
from paddle_jax.vision.models.densenet import densenet161 as densenet161
from paddle_jax.vision.models.densenet import densenet169 as densenet169
from paddle_jax.vision.models.densenet import densenet201 as densenet201
from paddle_jax.vision.models.densenet import densenet264 as densenet264
def __getattr__(name: str) -> Any: ...
