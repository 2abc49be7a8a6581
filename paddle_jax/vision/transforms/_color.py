"""Functions that change the values of pixels. Colour tensors lie in [0, 1] if floating, else in [0, 255]."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageEnhance

from ... import ops
from ..._core.dispatch.op import Array, Scalar, namespace, op
from ..._core.tensor import Tensor
from ._images import Picture, _is_pil_image, check_choice, height_and_width, saturated

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_TENSOR_LUMA = [[[0.2989]], [[0.587]], [[0.114]]]
# Paddle changes the contrast of an array about this level, not about its mean.
_ARRAY_MID_GRAY = 74


def to_tensor(pic: Picture, data_format: str = "CHW") -> Tensor:
    """A tensor in `data_format`, "CHW" or "HWC". uint8 pixels become float32 in [0, 1]; others keep their type."""
    height_and_width(pic)
    check_choice("data_format", data_format, ("CHW", "HWC"))
    if isinstance(pic, Tensor):
        return pic if data_format == "CHW" else pic.moveaxis(-3, -1)
    if _is_pil_image(pic):
        pic = np.asarray(pic.convert("L") if pic.mode == "1" else pic, np.int32 if pic.mode[0] == "I" else None)
    pixels = np.atleast_3d(pic).transpose((2, 0, 1) if data_format == "CHW" else (0, 1, 2))
    return ops.to_tensor(pixels.astype(np.float32, order="C") / 255 if pixels.dtype == np.uint8 else pixels)


def normalize(
    img: Picture, mean: Sequence[float], std: Sequence[float], data_format: str = "CHW", to_rgb: bool = False
) -> Any:
    """`(img - mean) / std` for each channel, after reversing them if `to_rgb`. A PIL image gives an array."""
    check_choice("data_format", data_format.upper(), ("CHW", "HWC"))
    axis, shape = (-3, (-1, 1, 1)) if data_format.upper() == "CHW" else (-1, (1, 1, -1))
    offset, scale = (np.asarray(each, np.float32).reshape(shape) for each in (mean, std))
    if isinstance(img, Tensor):
        height_and_width(img)
        img = img if img.is_floating_point() else img.astype("float32")
        return ((img.flip([axis]) if to_rgb else img) - ops.to_tensor(offset)) / ops.to_tensor(scale)
    pixels = np.asarray(img, np.float32 if _is_pil_image(img) else None)
    if pixels.ndim == 3 and 1 != offset.size != pixels.shape[axis] != 1:
        raise ValueError(
            f"normalize: {offset.size} means do not fit a {data_format} image of shape {list(pixels.shape)}. "
            "Put ToTensor first, or set data_format."
        )
    return ((np.flip(pixels, axis) if to_rgb else pixels) - offset) / scale


def _has_color(img: Picture) -> bool:
    channels = img.shape[-3] if isinstance(img, Tensor) else np.atleast_3d(img).shape[2]
    check_choice("The number of channels", channels, (1, 3))
    return channels == 3


def _tensor_luma(img: Tensor) -> Tensor:
    colored, img = _has_color(img), img if img.is_floating_point() else img.astype("float32")
    return (img * ops.to_tensor(_TENSOR_LUMA, img.dtype)).sum(-3, keepdim=True) if colored else img


def to_grayscale(img: Picture, num_output_channels: int = 1) -> Picture:
    """The luma of an RGB image, in one channel or repeated in three."""
    height_and_width(img)
    check_choice("num_output_channels", num_output_channels, (1, 3))
    if _is_pil_image(img):
        return img.convert("L").convert("L" if num_output_channels == 1 else "RGB")
    if isinstance(img, Tensor):
        return _tensor_luma(img).astype(img.dtype).tile([num_output_channels, 1, 1])
    pixels = np.atleast_3d(img)[..., :3]
    gray = saturated(pixels @ _LUMA, img.dtype)[..., None] if _has_color(pixels) else pixels
    return gray.repeat(num_output_channels, 2)


def _blend(img: Picture, other: Any, factor: float) -> Picture:
    """`factor` of the way from `other` to `img`, within the range of pixel values."""
    if factor < 0:
        raise AssertionError(f"The factor of a colour adjustment must not be negative, got {factor}")
    if not isinstance(img, Tensor):
        return ((img.astype(np.float64) - other) * factor + other).clip(0, 255).astype(img.dtype)
    values, top = (img, 1) if img.is_floating_point() else (img.astype("float32"), 255)
    return ((values - other) * float(factor) + other).clip(0, top).astype(img.dtype)


def adjust_brightness(img: Picture, brightness_factor: float) -> Picture:
    """0 gives black and 1 the image itself."""
    height_and_width(img)
    if _is_pil_image(img):
        return ImageEnhance.Brightness(img).enhance(brightness_factor)
    return _blend(img, 0.0, brightness_factor)


def adjust_contrast(img: Picture, contrast_factor: float) -> Picture:
    """0 gives a flat grey and 1 the image itself."""
    height_and_width(img)
    if _is_pil_image(img):
        return ImageEnhance.Contrast(img).enhance(contrast_factor)
    gray = _tensor_luma(img).mean([-3, -2, -1], keepdim=True) if isinstance(img, Tensor) else _ARRAY_MID_GRAY
    return _blend(img, gray, contrast_factor)


def adjust_saturation(img: Picture, saturation_factor: float) -> Picture:
    """0 gives shades of grey and 1 the image itself. Arrays are taken to be BGR."""
    height_and_width(img)
    if _is_pil_image(img):
        return ImageEnhance.Color(img).enhance(saturation_factor)
    if not _has_color(img):
        return img
    return _blend(
        img, _tensor_luma(img) if isinstance(img, Tensor) else img @ _LUMA[::-1, None], saturation_factor
    )


def _turned_hue(rgb: Array, turn: Scalar) -> Array:
    """For channels on axis -3. The largest and smallest of a pixel's channels stay as they are."""
    xp = namespace(rgb)
    red, green, blue = (rgb[..., i : i + 1, :, :] for i in range(3))
    top = rgb.max(-3, keepdims=True)
    chroma = top - rgb.min(-3, keepdims=True)
    unit = xp.where(chroma == 0, 1, chroma)
    sextant = xp.where(top == green, 2 + (blue - red) / unit, 4 + (red - green) / unit)
    sextant = xp.where(top == red, (green - blue) / unit, sextant)
    phase = (sextant + 6 * turn + np.array([5, 3, 1], rgb.dtype).reshape(3, 1, 1)) % 6
    return top - chroma * xp.minimum(phase, 4 - phase).clip(0, 1)


_turn_hue = op(_turned_hue, host=True)


def adjust_hue(img: Picture, hue_factor: float) -> Picture:
    """Move the hue by a fraction of the colour circle, from -0.5 to 0.5. Arrays are taken to be BGR."""
    height_and_width(img)
    if not -0.5 <= hue_factor <= 0.5:
        error = AssertionError if isinstance(img, Tensor) else ValueError
        raise error(f"adjust_hue: hue_factor must lie in [-0.5, 0.5], got {hue_factor}")
    steps = int(hue_factor * 255)
    if _is_pil_image(img):
        if img.mode in ("L", "1", "I", "F"):
            return img
        hue, *rest = img.convert("HSV").split()
        return Image.merge("HSV", [hue.point([(each + steps) % 256 for each in range(256)]), *rest]).convert(
            img.mode
        )
    if not _has_color(img):
        return img
    if isinstance(img, Tensor):
        return _turn_hue(img if img.is_floating_point() else img.astype("float32"), hue_factor).astype(img.dtype)
    turned = _turned_hue(img.transpose(2, 0, 1)[::-1].astype(np.float32), steps / 256)
    return np.ascontiguousarray(saturated(turned, img.dtype)[::-1].transpose(1, 2, 0))
