"""BaseTransform, Compose, and the transforms that draw no random numbers."""

from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any

import numpy as np

from ..._core.base import tracebacks
from ..._core.tensor import Tensor
from . import functional as F
from ._geometry import PADDING_MODES, as_pair, margins
from ._images import Picture, check_choice

__all__ = [
    "BaseTransform",
    "CenterCrop",
    "Compose",
    "Grayscale",
    "Normalize",
    "Pad",
    "Resize",
    "ToTensor",
    "Transpose",
]

Keys = Sequence[str] | None


class Compose:
    """Applies `transforms` in turn.

    Args:
        transforms: A list of callables, each of which takes what the one before returns.

    Example:
        >>> from paddle.vision import transforms
        >>> steps = transforms.Compose([transforms.CenterCrop(4), transforms.ToTensor()])
        >>> steps(paddle.ones([8, 8, 3]).numpy()).shape
        paddle.Size([3, 4, 4])
    """

    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms = transforms

    @tracebacks.hiding
    def __call__(self, data: Any) -> Any:
        for transform in self.transforms:
            data = transform(data)
        return data

    def __repr__(self) -> str:
        return f"{type(self).__name__}(" + "".join(f"\n    {each}" for each in self.transforms) + "\n)"


class BaseTransform:
    """Transforms one input, or each of a tuple by the method `_apply_<key>` for its entry in `keys`.

    Inputs beyond the keys pass through. What `_get_params` returns is in `self.params` for all of them.
    """

    def __init__(self, keys: Keys = None) -> None:
        self.keys = ("image",) if keys is None else keys
        if not isinstance(self.keys, Sequence):
            raise ValueError(f"keys must be a sequence of names, got {keys!r}")
        for key in self.keys:
            if self._get_apply(key) is None:
                raise NotImplementedError(f"{type(self).__name__} has no method _apply_{key} for the key {key!r}")
        self.params: Any = None

    @tracebacks.hiding
    def __call__(self, inputs: Any) -> Any:
        inputs = inputs if isinstance(inputs, tuple) else (inputs,)
        self.params = self._get_params(inputs)
        outputs = [self._get_apply(key)(each) for key, each in zip(self.keys, inputs)]
        outputs += inputs[len(outputs) :]
        return outputs[0] if len(outputs) == 1 else tuple(outputs)

    def _get_params(self, inputs: tuple[Any, ...]) -> Any:
        return None

    def _get_apply(self, key: str) -> Any:
        return getattr(self, f"_apply_{key}", None)

    def _apply_image(self, img: Picture) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not transform this kind of input")

    _apply_boxes = _apply_mask = _apply_coords = _apply_image


class ToTensor(BaseTransform):
    """Applies `to_tensor`."""

    def __init__(self, data_format: str = "CHW", keys: Keys = None) -> None:
        super().__init__(keys)
        self.data_format = data_format

    def _apply_image(self, img: Picture) -> Tensor:
        return F.to_tensor(img, self.data_format)


class Normalize(BaseTransform):
    """Applies `normalize`. A single number stands for three channels."""

    def __init__(
        self, mean: Any = 0.0, std: Any = 1.0, data_format: str = "CHW", to_rgb: bool = False, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.mean: Any = [mean] * 3 if isinstance(mean, Number) else mean
        self.std: Any = [std] * 3 if isinstance(std, Number) else std
        self.data_format, self.to_rgb = data_format, to_rgb

    def _apply_image(self, img: Picture) -> Any:
        return F.normalize(img, self.mean, self.std, self.data_format, self.to_rgb)


class Transpose(BaseTransform):
    """Reorders the axes, by default from HWC to CHW. A PIL image gives an array."""

    def __init__(self, order: Sequence[int] = (2, 0, 1), keys: Keys = None) -> None:
        super().__init__(keys)
        self.order = order

    def _apply_image(self, img: Picture) -> Any:
        return (img if isinstance(img, Tensor) else np.atleast_3d(img)).transpose(self.order)


class Resize(BaseTransform):
    """Applies `resize`."""

    def __init__(self, size: Any, interpolation: str = "bilinear", keys: Keys = None) -> None:
        super().__init__(keys)
        if np.shape(size) not in ((), (2,)):
            raise AssertionError(f"Resize: size must be an int or (height, width), got {size!r}")
        self.size, self.interpolation = size, interpolation

    def _apply_image(self, img: Picture) -> Picture:
        return F.resize(img, self.size, self.interpolation)


class CenterCrop(BaseTransform):
    """Applies `center_crop`."""

    def __init__(self, size: Any, keys: Keys = None) -> None:
        super().__init__(keys)
        self.size = as_pair(size)

    def _apply_image(self, img: Picture) -> Picture:
        return F.center_crop(img, self.size)


class Pad(BaseTransform):
    """Applies `pad`."""

    def __init__(self, padding: Any, fill: Any = 0, padding_mode: str = "constant", keys: Keys = None) -> None:
        super().__init__(keys)
        margins(padding)
        check_choice("padding_mode", padding_mode, PADDING_MODES, AssertionError)
        self.padding, self.fill, self.padding_mode = padding, fill, padding_mode

    def _apply_image(self, img: Picture) -> Picture:
        return F.pad(img, self.padding, self.fill, self.padding_mode)


class Grayscale(BaseTransform):
    """Applies `to_grayscale`."""

    def __init__(self, num_output_channels: int = 1, keys: Keys = None) -> None:
        super().__init__(keys)
        self.num_output_channels = num_output_channels

    def _apply_image(self, img: Picture) -> Picture:
        return F.to_grayscale(img, self.num_output_channels)
