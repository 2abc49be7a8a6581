# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.vgg import VGG as VGG
from paddle_jax.vision.models.vgg import vgg11 as vgg11
from paddle_jax.vision.models.vgg import vgg13 as vgg13
from paddle_jax.vision.models.vgg import vgg16 as vgg16
from paddle_jax.vision.models.vgg import vgg19 as vgg19
def __getattr__(name: str) -> Any: ...
