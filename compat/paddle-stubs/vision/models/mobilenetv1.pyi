# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.mobilenetv1 import MobileNetV1 as MobileNetV1
from paddle_jax.vision.models.mobilenetv1 import mobilenet_v1 as mobilenet_v1
def __getattr__(name: str) -> Any: ...
