"""The three kinds of image: PIL images, HW or HWC arrays, and CHW or NCHW tensors."""

from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from ..._core.tensor import Tensor

Picture: TypeAlias = Any

_PIL_FILTERS = ("nearest", "bilinear", "bicubic", "box", "lanczos", "hamming")


def _is_pil_image(img: Any) -> bool:
    return isinstance(img, Image.Image)


def _is_tensor_image(img: Any) -> bool:
    return isinstance(img, Tensor)


def _is_numpy_image(img: Any) -> bool:
    return isinstance(img, np.ndarray) and img.ndim in (2, 3)


def height_and_width(img: Picture) -> tuple[int, int]:
    """Also the check that `img` is an image."""
    if _is_pil_image(img):
        return img.height, img.width
    if _is_numpy_image(img):
        return img.shape[:2]
    if not _is_tensor_image(img):
        raise TypeError(f"img must be a PIL image, a Tensor or a 2-D or 3-D ndarray, got {type(img).__name__}")
    if img.ndim not in (3, 4):
        raise RuntimeError(f"A Tensor image must be CHW or NCHW, got shape {list(img.shape)}")
    return img.shape[-2], img.shape[-1]


def check_choice(name: str, value: Any, choices: Any, error: type[Exception] = ValueError) -> None:
    if value not in choices:
        raise error(f"{name} must be one of {tuple(choices)} here, got {value!r}")


def pil_filter(interpolation: str) -> Image.Resampling:
    check_choice("interpolation", interpolation, _PIL_FILTERS)
    return Image.Resampling[interpolation.upper()]


def pil_color(img: Image.Image, fill: Any) -> Any:
    """A number fills every band."""
    if isinstance(fill, list):
        return tuple(fill)
    bands = len(img.getbands())
    return (int(fill),) * bands if isinstance(fill, int | float) and bands > 1 else fill


def saturated(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """`values` in `dtype`, rounded and clipped if that is an integer type."""
    if dtype.kind in "iu":
        values = np.floor(values + 0.5).clip(np.iinfo(dtype).min, np.iinfo(dtype).max)
    return values.astype(dtype, copy=False)
