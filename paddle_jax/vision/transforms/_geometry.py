"""Functions that move pixels. Each returns the kind of image that it was given."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from PIL import Image

from ... import ops
from ..._core.access import dtype_of
from ..._core.tensor import Tensor
from ...nn import functional as F
from ._images import Picture, _is_pil_image, check_choice, height_and_width, pil_color, pil_filter
from ._resampling import resize_array, sample_array

PADDING_MODES = ("constant", "edge", "reflect", "symmetric")


def _as_float_batch(img: Tensor) -> Tensor:
    batch = img.unsqueeze(0) if img.ndim == 3 else img
    return batch if batch.is_floating_point() else batch.astype("float32")


def _like(batch: Tensor, img: Tensor) -> Tensor:
    """Undoes `_as_float_batch`."""
    if not img.is_floating_point():
        limits = np.iinfo(dtype_of(img))
        batch = batch.round().clip(limits.min, limits.max).astype(img.dtype)
    return batch.squeeze(0) if img.ndim == 3 else batch


def resize(img: Picture, size: int | Sequence[int], interpolation: str = "bilinear") -> Picture:
    """To `(height, width)`, or, for an int, so that the shorter side has that length.

    PIL images are antialiased; arrays and tensors are not.
    """
    height, width = height_and_width(img)
    if isinstance(size, Integral):
        if min(height, width) == size:
            return img
        size = [int(int(size) * side / min(height, width)) for side in (height, width)]
    if not isinstance(size, Sequence | np.ndarray) or len(size) != 2:
        raise TypeError(f"resize: size must be an int or (height, width), got {size!r}")
    height, width = map(int, size)
    if min(height, width) < 1:
        raise ValueError(f"resize: size must be positive, got {size}")
    if _is_pil_image(img):
        return img.resize((width, height), pil_filter(interpolation))
    if isinstance(img, Tensor):
        return _like(F.interpolate(_as_float_batch(img), [height, width], mode=interpolation.lower()), img)
    return resize_array(img, height, width, interpolation)


def margins(padding: Any) -> tuple[int, ...]:
    """Left, top, right and bottom."""
    if not isinstance(padding, Real | list | tuple):
        raise TypeError(f"padding must be an int, a list or a tuple, got {padding!r}")
    sides = tuple(padding) if isinstance(padding, list | tuple) else (padding,) * 4
    if len(sides) not in (2, 4):
        raise ValueError(f"padding must be one int, or 2 or 4 of them, got {padding}")
    return tuple(map(int, sides * (4 // len(sides))))


def pad(img: Picture, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> Picture:
    """`padding` is one width for all sides, `(left and right, top and bottom)` or `(left, top, right, bottom)`."""
    height, width = height_and_width(img)
    left, top, right, bottom = margins(padding)
    check_choice("padding_mode", padding_mode, PADDING_MODES, AssertionError)
    if min(left, top, right, bottom) < 0:  # negative margins crop
        cut = [max(-side, 0) for side in (left, top, right, bottom)]
        inner = crop(img, cut[1], cut[0], height - cut[1] - cut[3], width - cut[0] - cut[2])
        return pad(inner, [max(side, 0) for side in (left, top, right, bottom)], fill, padding_mode)
    size = height + top + bottom, width + left + right
    if padding_mode == "constant":
        return _on_canvas(img, size, top, left, fill)
    mode: Any = padding_mode
    rows, columns = np.pad(np.arange(height), (top, bottom), mode), np.pad(np.arange(width), (left, right), mode)
    if isinstance(img, Tensor):
        return img.index_select(ops.to_tensor(rows), -2).index_select(ops.to_tensor(columns), -1)
    padded = np.asarray(img).take(rows, 0).take(columns, 1)
    return _pil_like(padded, img) if _is_pil_image(img) else padded


def _pil_like(pixels: np.ndarray, img: Image.Image) -> Image.Image:
    if img.mode == "1":
        return Image.fromarray(pixels)
    result = Image.frombytes(img.mode, pixels.shape[1::-1], pixels.tobytes())
    if img.mode == "P":
        result.putpalette(img.getpalette() or [])
    return result


def _on_canvas(img: Picture, size: tuple[int, int], top: int, left: int, fill: Any) -> Picture:
    height, width = height_and_width(img)
    rows, columns = slice(top, top + height), slice(left, left + width)
    if _is_pil_image(img):
        picture = Image.new(img.mode, size[::-1], pil_color(img, fill))
        if img.mode == "P":
            picture.putpalette(img.getpalette())
        picture.paste(img, (left, top))
        return picture
    if isinstance(img, Tensor):
        tensor = ops.to_tensor(fill).astype(img.dtype).reshape([-1, 1, 1]).expand([*img.shape[:-2], *size]).clone()
        tensor[..., rows, columns] = img
        return tensor
    array = np.empty(size + img.shape[2:], img.dtype)
    array[...] = np.resize(fill, img.shape[2:] or 1)
    array[rows, columns] = img
    return array


def crop(img: Picture, top: int, left: int, height: int, width: int) -> Picture:
    """Beyond its edges a PIL image is filled with zeros; arrays and tensors are sliced."""
    height_and_width(img)
    if _is_pil_image(img):
        return img.crop((left, top, left + width, top + height))
    window = slice(top, top + height), slice(left, left + width)
    return img[(..., *window) if isinstance(img, Tensor) else window]


def as_pair(size: Any) -> tuple[int, int]:
    return (int(size), int(size)) if np.ndim(size) == 0 else tuple(size)


def center_crop(img: Picture, output_size: int | Sequence[int]) -> Picture:
    """The middle `(height, width)` of `img`, with zeros around it if it is smaller."""
    size = as_pair(output_size)
    have = height_and_width(img)
    top, left = (round((old - new) / 2) for old, new in zip(have, size))
    return (
        pad(img, [-left, -top, left + size[1] - have[1], top + size[0] - have[0]])
        if (size[0] > have[0] or size[1] > have[1])
        else crop(img, top, left, *size)
    )


def hflip(img: Picture) -> Picture:
    """Left to right."""
    height_and_width(img)
    if _is_pil_image(img):
        return img.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return img.flip([-1]) if isinstance(img, Tensor) else img[:, ::-1].copy()


def vflip(img: Picture) -> Picture:
    """Top to bottom."""
    height_and_width(img)
    if _is_pil_image(img):
        return img.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return img.flip([-2]) if isinstance(img, Tensor) else img[::-1].copy()


def erase(img: Picture, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False) -> Picture:
    """Write `v` to the `h` by `w` patch at row `i` and column `j`. A PIL image is always copied."""
    height_and_width(img)
    if isinstance(img, Tensor):
        tensor = img if inplace else img.clone()
        tensor[..., i : i + h, j : j + w] = v
        return tensor
    pixels = img if inplace and not _is_pil_image(img) else np.array(img)
    pixels[i : i + h, j : j + w] = v[..., 0] if pixels.ndim == 2 and np.ndim(v) == 3 else v
    return _pil_like(pixels, img) if _is_pil_image(img) else pixels


def _warp(img: Picture, source_of: np.ndarray, size: tuple[int, int], interpolation: str, fill: Any) -> Picture:
    """`source_of` maps an output's `(x, y, 1)` to the point that it shows.

    As in Paddle, pixel centres lie at whole coordinates in arrays, and at halves in PIL images and tensors.
    """
    if _is_pil_image(img):
        is_affine = not source_of[2, :2].any()
        kind = Image.Transform.AFFINE if is_affine else Image.Transform.PERSPECTIVE
        terms = source_of.ravel()[: 6 if is_affine else 8].tolist()
        return img.transform(size[::-1], kind, terms, pil_filter(interpolation), fillcolor=pil_color(img, fill))
    rows, columns = np.indices(size) + (0.5 if isinstance(img, Tensor) else 0)
    x, y, depth = (a * columns + b * rows + c for a, b, c in source_of)
    if not isinstance(img, Tensor):
        return sample_array(img, x / depth, y / depth, interpolation, fill)
    height, width = height_and_width(img)
    batch = _as_float_batch(img)
    points = np.stack([x / width, y / height], -1) / depth[..., None] * 2 - 1
    grid = ops.to_tensor(points, batch.dtype).expand([len(batch), *points.shape])
    warped = F.grid_sample(batch, grid, interpolation, align_corners=False)
    if fill is not None:
        inside = F.grid_sample(ops.ones_like(batch[:, :1]), grid, interpolation, align_corners=False)
        warped = warped * inside + (1 - inside) * ops.to_tensor(fill, batch.dtype).reshape([-1, 1, 1])
    return _like(warped, img)


def _shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def _turn(degrees: float) -> np.ndarray:
    """Clockwise on the screen, and exact at right angles."""
    cos, sin = (round(f(math.radians(degrees)), 15) for f in (math.cos, math.sin))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _pivot(img: Picture, center: Sequence[float] | None) -> tuple[float, float]:
    height, width = height_and_width(img)
    if center is not None and not isinstance(center, list | tuple):
        raise TypeError(f"center must be an (x, y) pair, got {center!r}")
    return (width / 2, height / 2) if center is None else (center[0], center[1])


def rotate(
    img: Picture,
    angle: float,
    interpolation: str = "nearest",
    expand: bool = False,
    center: Sequence[float] | None = None,
    fill: Any = 0,
) -> Picture:
    """Anticlockwise by `angle` degrees about `center`, an `(x, y)` pair. `expand` makes room for the corners."""
    x, y = _pivot(img, center)
    if _is_pil_image(img):
        pivot = None if center is None else (x, y)
        return img.rotate(angle, pil_filter(interpolation), expand, pivot, fillcolor=pil_color(img, fill))
    height, width = size = height_and_width(img)
    source_of = _shift(x, y) @ _turn(float(angle)) @ _shift(-x, -y)
    if expand:
        corners = (source_of @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]])[:2]
        if isinstance(img, Tensor):
            corners -= [[width / 2], [height / 2]]
        wide, tall = (np.ceil(corners.max(1)) - np.floor(corners.min(1))).astype(int).tolist()
        size, source_of = (tall, wide), source_of @ _shift((width - wide) / 2, (height - tall) / 2)
    return _warp(img, source_of, size, interpolation, fill)


def affine(
    img: Picture,
    angle: float,
    translate: Sequence[float],
    scale: float,
    shear: float | Sequence[float],
    interpolation: str = "nearest",
    fill: Any = 0,
    center: Sequence[float] | None = None,
) -> Picture:
    """Shear, rotate clockwise and scale about `center`, then translate. Angles are in degrees."""
    x, y = _pivot(img, center)
    if not isinstance(angle, Real) or not isinstance(translate, list | tuple):
        raise TypeError(f"affine: angle must be a number and translate a pair, got {angle!r} and {translate!r}")
    slants = np.radians([shear, 0] if np.ndim(shear) == 0 else shear)
    if len(translate) != 2 or scale <= 0 or len(slants) not in (1, 2):
        raise ValueError(
            f"affine: translate must be a pair, scale positive and shear one or two angles, "
            f"got {translate}, {scale} and {shear}"
        )
    along_x, along_y = np.tan(np.resize(slants, 2))
    unshear = np.array([[1 + along_x * along_y, along_x, 0], [along_y, 1, 0], [0, 0, 1]])
    undo = unshear @ _turn(-angle) @ np.diag([1 / scale, 1 / scale, 1])
    source_of = _shift(x, y) @ undo @ _shift(-x - translate[0], -y - translate[1])
    return _warp(img, source_of, height_and_width(img), interpolation, fill)


def perspective(
    img: Picture,
    startpoints: Sequence[Sequence[float]],
    endpoints: Sequence[Sequence[float]],
    interpolation: str = "nearest",
    fill: Any = 0,
) -> Picture:
    """The projection that takes the four `(x, y)` `startpoints` to the `endpoints`."""
    size = height_and_width(img)
    if np.shape(startpoints) != (4, 2) or np.shape(endpoints) != (4, 2):
        raise ValueError("perspective: startpoints and endpoints must each be four (x, y) pairs")
    equations = []
    for (u, v), (x, y) in zip(startpoints, endpoints):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    terms = np.linalg.lstsq(np.array(equations, float), np.ravel(startpoints).astype(float))[0]
    return _warp(img, np.append(terms, 1).reshape(3, 3), size, interpolation, fill)
