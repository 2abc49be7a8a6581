"""Transforms as functions of a PIL image, an HWC array or a CHW tensor."""

from ._color import (
    adjust_brightness,
    adjust_contrast,
    adjust_hue,
    adjust_saturation,
    normalize,
    to_grayscale,
    to_tensor,
)
from ._geometry import affine, center_crop, crop, erase, hflip, pad, perspective, resize, rotate, vflip
from ._images import _is_numpy_image as _is_numpy_image
from ._images import _is_pil_image as _is_pil_image
from ._images import _is_tensor_image as _is_tensor_image

__all__ = [
    "adjust_brightness",
    "adjust_contrast",
    "adjust_hue",
    "adjust_saturation",
    "affine",
    "center_crop",
    "crop",
    "erase",
    "hflip",
    "normalize",
    "pad",
    "perspective",
    "resize",
    "rotate",
    "to_grayscale",
    "to_tensor",
    "vflip",
]
