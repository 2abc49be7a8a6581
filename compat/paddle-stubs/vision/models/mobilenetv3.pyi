# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.mobilenetv3 import MobileNetV3Large as MobileNetV3Large
from paddle_jax.vision.models.mobilenetv3 import MobileNetV3Small as MobileNetV3Small
from paddle_jax.vision.models.mobilenetv3 import mobilenet_v3_large as mobilenet_v3_large
from paddle_jax.vision.models.mobilenetv3 import mobilenet_v3_small as mobilenet_v3_small
def __getattr__(name: str) -> Any: ...
