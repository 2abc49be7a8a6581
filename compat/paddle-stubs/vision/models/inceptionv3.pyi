# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.models.inceptionv3 import InceptionV3 as InceptionV3
from paddle_jax.vision.models.inceptionv3 import inception_v3 as inception_v3
def __getattr__(name: str) -> Any: ...
