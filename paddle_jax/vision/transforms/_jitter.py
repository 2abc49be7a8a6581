"""Random changes of colour. They draw from Python's `random` in Paddle's order."""

import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np

from . import functional as F
from ._fixed import BaseTransform, Compose, Keys
from ._images import Picture

__all__ = ["BrightnessTransform", "ColorJitter", "ContrastTransform", "HueTransform", "SaturationTransform"]


def _check_input(
    value: Any,
    name: str,
    center: float = 1,
    bound: tuple[float, float] = (0, math.inf),
    clip_first_on_zero: bool = True,
) -> Any:
    """The range of factors that `value` stands for, or None if they would change nothing."""
    if isinstance(value, int | float | np.number):
        if value < 0:
            raise ValueError(f"{name} must not be negative, got {value}")
        low = center - float(value)
        value = [max(low, 0) if clip_first_on_zero else low, center + value]
    elif not isinstance(value, list | tuple) or len(value) != 2:
        raise TypeError(f"{name} must be a number or a (low, high) pair, got {value!r}")
    elif not bound[0] <= value[0] <= value[1] <= bound[1]:
        raise ValueError(f"{name} must be an ordered pair within {bound}, got {value}")
    return None if value[0] == value[1] == center else value


class _Jitter(BaseTransform):
    _name: str
    _adjust: Callable[..., Picture]
    _limits: tuple[Any, ...] = ()

    def __init__(self, value: Any, keys: Keys = None) -> None:
        super().__init__(keys)
        self.value = _check_input(value, self._name, *self._limits)

    def _apply_image(self, img: Picture) -> Picture:
        return img if self.value is None else self._adjust(img, random.uniform(*self.value))


class BrightnessTransform(_Jitter):
    """`adjust_brightness` by a factor within `value` of 1, or between a pair."""

    _name, _adjust = "brightness", staticmethod(F.adjust_brightness)


class ContrastTransform(_Jitter):
    """`adjust_contrast` by a factor within `value` of 1, or between a pair."""

    _name, _adjust = "contrast", staticmethod(F.adjust_contrast)


class SaturationTransform(_Jitter):
    """`adjust_saturation` by a factor within `value` of 1, or between a pair."""

    _name, _adjust = "saturation", staticmethod(F.adjust_saturation)


class HueTransform(_Jitter):
    """`adjust_hue` by at most `value` either way, or by an amount between a pair."""

    _name, _adjust, _limits = "hue", staticmethod(F.adjust_hue), (0, (-0.5, 0.5), False)


class ColorJitter(BaseTransform):
    """The four colour transforms, in a random order."""

    def __init__(
        self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.brightness, self.contrast, self.saturation, self.hue = brightness, contrast, saturation, hue

    def _apply_image(self, img: Picture) -> Picture:
        kinds = BrightnessTransform, ContrastTransform, SaturationTransform, HueTransform
        amounts = self.brightness, self.contrast, self.saturation, self.hue
        steps = [kind(amount) for kind, amount in zip(kinds, amounts) if amount is not None]
        random.shuffle(steps)
        return Compose(steps)(img)
