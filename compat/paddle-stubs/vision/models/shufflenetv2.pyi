# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.shufflenetv2 import ShuffleNetV2 as ShuffleNetV2
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_swish as shufflenet_v2_swish
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_25 as shufflenet_v2_x0_25
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_33 as shufflenet_v2_x0_33
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x0_5 as shufflenet_v2_x0_5
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x1_0 as shufflenet_v2_x1_0
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x1_5 as shufflenet_v2_x1_5
from paddle_jax.vision.models.shufflenetv2 import shufflenet_v2_x2_0 as shufflenet_v2_x2_0
def __getattr__(name: str) -> Any: ...
