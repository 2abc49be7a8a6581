# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.image import get_image_backend as get_image_backend
from paddle_jax.vision.image import image_load as image_load
from paddle_jax.vision.image import set_image_backend as set_image_backend
def __getattr__(name: str) -> Any: ...
