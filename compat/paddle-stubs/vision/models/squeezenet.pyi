# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.squeezenet import SqueezeNet as SqueezeNet
from paddle_jax.vision.models.squeezenet import squeezenet1_0 as squeezenet1_0
from paddle_jax.vision.models.squeezenet import squeezenet1_1 as squeezenet1_1
def __getattr__(name: str) -> Any: ...
