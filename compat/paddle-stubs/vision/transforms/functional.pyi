# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.transforms._color import adjust_brightness as adjust_brightness
from paddle_jax.vision.transforms._color import adjust_contrast as adjust_contrast
from paddle_jax.vision.transforms._color import adjust_hue as adjust_hue
from paddle_jax.vision.transforms._color import adjust_saturation as adjust_saturation
from paddle_jax.vision.transforms._geometry import affine as affine
from paddle_jax.vision.transforms._geometry import center_crop as center_crop
from paddle_jax.vision.transforms._geometry import crop as crop
from paddle_jax.vision.transforms._geometry import erase as erase
from paddle_jax.vision.transforms._geometry import hflip as hflip
from paddle_jax.vision.transforms._color import normalize as normalize
from paddle_jax.vision.transforms._geometry import pad as pad
from paddle_jax.vision.transforms._geometry import perspective as perspective
from paddle_jax.vision.transforms._geometry import resize as resize
from paddle_jax.vision.transforms._geometry import rotate as rotate
from paddle_jax.vision.transforms._color import to_grayscale as to_grayscale
from paddle_jax.vision.transforms._color import to_tensor as to_tensor
from paddle_jax.vision.transforms._geometry import vflip as vflip
def __getattr__(name: str) -> Any: ...
