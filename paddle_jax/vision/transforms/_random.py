"""Random crops, flips, warps and erasing. They draw from `random` and `np.random` in Paddle's order."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ... import ops
from ..._core.tensor import Tensor
from . import functional as F
from ._fixed import BaseTransform, Keys
from ._geometry import as_pair
from ._images import Picture, height_and_width

__all__ = [
    "RandomAffine",
    "RandomCrop",
    "RandomErasing",
    "RandomHorizontalFlip",
    "RandomPerspective",
    "RandomResizedCrop",
    "RandomRotation",
    "RandomVerticalFlip",
]

_ATTEMPTS = 10


def _fraction(name: str, value: float) -> float:
    if not 0 <= value <= 1:
        raise AssertionError(f"{name} must lie in [0, 1], got {value}")
    return value


def _interval(name: str, pair: Sequence[float]) -> Sequence[float]:
    if np.shape(pair) != (2,) or not 0 <= pair[0] <= pair[1]:
        raise AssertionError(f"{name} must be a pair with 0 <= low <= high, got {pair!r}")
    return pair


def _numbers(name: str, values: Any, lengths: tuple[int, ...] = (2,)) -> Any:
    if not isinstance(values, Sequence):
        raise TypeError(f"{name} must be a sequence, got {values!r}")
    if len(values) not in lengths:
        raise ValueError(f"{name} must hold {' or '.join(map(str, lengths))} numbers, got {values!r}")
    return values


def _angles(name: str, degrees: Any, lengths: tuple[int, ...] = (2,)) -> Any:
    """A single number is the limit in both directions."""
    if np.ndim(degrees):
        return _numbers(name, degrees, lengths)
    if degrees < 0:
        raise ValueError(f"{name} must not be negative, got {degrees}")
    return -degrees, degrees


def _patch_sides(area: int, scale: Sequence[float], ratio: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Candidates for a patch with a share of `area` in `scale`, and a ratio of its sides in `ratio`."""
    for _ in range(_ATTEMPTS):
        share = np.random.uniform(scale[0], scale[1]) * area
        aspect = math.exp(np.random.uniform(math.log(ratio[0]), math.log(ratio[1])))
        yield round(math.sqrt(share * aspect)), round(math.sqrt(share / aspect))


class _Sometimes(BaseTransform):
    def __init__(self, prob: float = 0.5, keys: Keys = None) -> None:
        super().__init__(keys)
        self.prob = _fraction("prob", prob)

    def _apply_image(self, img: Picture) -> Picture:
        return self._changed(img) if random.random() < self.prob else img

    def _changed(self, img: Picture) -> Picture:
        raise NotImplementedError


class RandomHorizontalFlip(_Sometimes):
    """`hflip` with probability `prob`."""

    def _changed(self, img: Picture) -> Picture:
        return F.hflip(img)


class RandomVerticalFlip(_Sometimes):
    """`vflip` with probability `prob`."""

    def _changed(self, img: Picture) -> Picture:
        return F.vflip(img)


class RandomCrop(BaseTransform):
    """A patch of `size` at a random place, after `padding`, and after padding up to `size` if `pad_if_needed`."""

    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.padding, self.pad_if_needed = as_pair(size), padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    def _get_param(self, img: Picture, output_size: Sequence[int]) -> tuple[int, ...]:
        have = height_and_width(img)
        spare = [old - new for old, new in zip(have, output_size)]
        if min(spare) < 0:
            raise ValueError(f"RandomCrop: size {output_size} exceeds the image, {have}; set pad_if_needed")
        return *(random.randint(0, each) if any(spare) else 0 for each in spare), *output_size

    def _apply_image(self, img: Picture) -> Picture:
        if self.padding is not None:
            img = F.pad(img, self.padding, self.fill, self.padding_mode)
        lacking = [max(new - old, 0) for old, new in zip(height_and_width(img), self.size)]
        if self.pad_if_needed and any(lacking):
            img = F.pad(img, lacking[::-1], self.fill, self.padding_mode)
        return F.crop(img, *self._get_param(img, self.size))


class RandomResizedCrop(BaseTransform):
    """A random patch, resized to `size`. `scale` bounds its share of the area, `ratio` its width over height."""

    def __init__(
        self,
        size: Any,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: str = "bilinear",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.interpolation = as_pair(size), interpolation
        self.scale, self.ratio = _interval("scale", scale), _interval("ratio", ratio)

    def _patch(self, height: int, width: int) -> tuple[int, int, int, int]:
        for wide, tall in _patch_sides(height * width, self.scale, self.ratio):
            if 0 < wide <= width and 0 < tall <= height:
                return random.randint(0, height - tall), random.randint(0, width - wide), tall, wide
        tall, wide = min(height, round(width / self.ratio[0])), min(width, round(height * self.ratio[1]))
        return (height - tall) // 2, (width - wide) // 2, tall, wide

    def _apply_image(self, img: Picture) -> Picture:
        return F.resize(F.crop(img, *self._patch(*height_and_width(img))), self.size, self.interpolation)


class RandomRotation(BaseTransform):
    """`rotate` by at most `degrees` either way, or by an angle between a pair."""

    def __init__(
        self,
        degrees: Any,
        interpolation: str = "nearest",
        expand: bool = False,
        center: Any = None,
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.interpolation = _angles("degrees", degrees), interpolation
        self.expand, self.center, self.fill = expand, center, fill

    def _apply_image(self, img: Picture) -> Picture:
        return F.rotate(
            img, random.uniform(*self.degrees), self.interpolation, self.expand, self.center, self.fill
        )


class RandomAffine(BaseTransform):
    """`affine` with random arguments. `translate` bounds the shifts as fractions of the width and height."""

    def __init__(
        self,
        degrees: Any,
        translate: Any = None,
        scale: Any = None,
        shear: Any = None,
        interpolation: str = "nearest",
        fill: Any = 0,
        center: Any = None,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        if translate is not None and not all(0 <= each <= 1 for each in _numbers("translate", translate)):
            raise ValueError(f"translate must lie in [0, 1], got {translate}")
        if scale is not None and min(_numbers("scale", scale)) <= 0:
            raise ValueError(f"scale must be positive, got {scale}")
        self.degrees, self.translate, self.scale = _angles("degrees", degrees), translate, scale
        self.shear = None if shear is None else _angles("shear", shear, (2, 4))
        self.interpolation, self.fill, self.center = interpolation, 0 if fill is None else fill, center

    def _apply_image(self, img: Picture) -> Picture:
        angle, shift, shear = random.uniform(*self.degrees), [0, 0], [0.0, 0.0]
        if self.translate is not None:
            reach = [share * side for share, side in zip(self.translate, height_and_width(img)[::-1])]
            shift = [int(random.uniform(-each, each)) for each in reach]
        scale = 1.0 if self.scale is None else random.uniform(*self.scale)
        if self.shear is not None:
            shear = [random.uniform(*ends) if ends else 0.0 for ends in (self.shear[:2], self.shear[2:])]
        return F.affine(img, angle, shift, scale, shear, self.interpolation, self.fill, self.center)


class RandomPerspective(_Sometimes):
    """With probability `prob`, moves each corner inwards by up to `distortion_scale` of half the image."""

    def __init__(
        self,
        prob: float = 0.5,
        distortion_scale: float = 0.5,
        interpolation: str = "nearest",
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(prob, keys)
        self.distortion_scale = _fraction("distortion_scale", distortion_scale)
        self.interpolation, self.fill = interpolation, fill

    def get_params(self, width: int, height: int, distortion_scale: float) -> tuple[Any, Any]:
        """The corners, clockwise from the top left, and where they go."""

        def moved(position: int, side: int) -> int:
            reach = int(distortion_scale * (side // 2)) + 1
            return int(random.uniform(side - reach, side) if position else random.uniform(0, reach))

        corners = [[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]]
        return corners, [[moved(x, width), moved(y, height)] for x, y in corners]

    def _changed(self, img: Picture) -> Picture:
        height, width = height_and_width(img)
        start, end = self.get_params(width, height, self.distortion_scale)
        return F.perspective(img, start, end, self.interpolation, self.fill)


class RandomErasing(_Sometimes):
    """With probability `prob`, fills a random patch with `value`: a number, one per channel, or "random"."""

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: Any = 0,
        inplace: bool = False,
        keys: Keys = None,
    ) -> None:
        super().__init__(prob, keys)
        if isinstance(value, str) and value != "random":
            raise ValueError(f"RandomErasing: value must be numbers or 'random', got {value!r}")
        self.scale, self.ratio = _interval("scale", scale), _interval("ratio", ratio)
        _fraction("scale", scale[1])
        self.value, self.inplace = value, inplace

    def _filling(self, img: Picture, height: int, width: int) -> Any:
        channels = img.shape[-3] if isinstance(img, Tensor) else np.atleast_3d(img).shape[2]
        if isinstance(self.value, str):
            if isinstance(img, Tensor):
                return ops.randn([channels, height, width]).astype(img.dtype)
            return np.random.normal(size=(height, width, channels)) * 255
        if np.size(self.value) not in (1, channels):
            raise ValueError(f"RandomErasing: value must be 1 or {channels} numbers, got {self.value}")
        if isinstance(img, Tensor):
            return ops.to_tensor(self.value, img.dtype).reshape([-1, 1, 1])
        return np.reshape(self.value, (1, 1, -1))

    def _changed(self, img: Picture) -> Picture:
        height, width = height_and_width(img)
        for tall, wide in _patch_sides(height * width, self.scale, self.ratio):
            if tall < height and wide < width:
                filling = self._filling(img, tall, wide)
                top, left = np.random.randint(0, height - tall + 1), np.random.randint(0, width - wide + 1)
                return F.erase(img, top, left, tall, wide, filling, self.inplace)
        return img
