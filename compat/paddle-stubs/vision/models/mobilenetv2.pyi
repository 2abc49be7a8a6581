# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.mobilenetv2 import MobileNetV2 as MobileNetV2
from paddle_jax.vision.models.mobilenetv2 import mobilenet_v2 as mobilenet_v2
def __getattr__(name: str) -> Any: ...
