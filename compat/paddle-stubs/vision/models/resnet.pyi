# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.resnet import ResNet as ResNet
from paddle_jax.vision.models.resnet import resnet101 as resnet101
from paddle_jax.vision.models.resnet import resnet152 as resnet152
from paddle_jax.vision.models.resnet import resnet18 as resnet18
from paddle_jax.vision.models.resnet import resnet34 as resnet34
from paddle_jax.vision.models.resnet import resnet50 as resnet50
from paddle_jax.vision.models.resnet import resnext101_32x4d as resnext101_32x4d
from paddle_jax.vision.models.resnet import resnext101_64x4d as resnext101_64x4d
from paddle_jax.vision.models.resnet import resnext152_32x4d as resnext152_32x4d
from paddle_jax.vision.models.resnet import resnext152_64x4d as resnext152_64x4d
from paddle_jax.vision.models.resnet import resnext50_32x4d as resnext50_32x4d
from paddle_jax.vision.models.resnet import resnext50_64x4d as resnext50_64x4d
from paddle_jax.vision.models.resnet import wide_resnet101_2 as wide_resnet101_2
from paddle_jax.vision.models.resnet import wide_resnet50_2 as wide_resnet50_2
def __getattr__(name: str) -> Any: ...
