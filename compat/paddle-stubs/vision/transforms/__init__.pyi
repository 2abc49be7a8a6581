# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import functional as functional
from . import functional_cv2 as functional_cv2
from . import functional_tensor as functional_tensor
from . import transforms as transforms
class BaseTransform:
    'Transforms one input, or each of a tuple by the method `_apply_<key>` for its entry in `keys`.\n\nInputs beyond the keys pass through. What `_get_params` returns is in `self.params` for all of them.'
    keys: Any
    params: Any
    def __call__(self, inputs: Any) -> Any: ...
    def __init__(self, keys: Sequence[str] | None = None) -> None: ...
    _apply_boxes: Any
    _apply_coords: Any
    _apply_image: Any
    _apply_mask: Any
    _get_apply: Any
    _get_params: Any
class BrightnessTransform(BaseTransform):
    '`adjust_brightness` by a factor within `value` of 1, or between a pair.'
    value: Any
    def __init__(self, value: Any, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    _name: Any
class CenterCrop(BaseTransform):
    'Applies `center_crop`.'
    size: Any
    def __init__(self, size: Any, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class ColorJitter(BaseTransform):
    'The four colour transforms, in a random order.'
    brightness: Any
    contrast: Any
    hue: Any
    saturation: Any
    def __init__(self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class Compose:
    'Applies `transforms` in turn.\n\nArgs:\n    transforms: A list of callables, each of which takes what the one before returns.\n\nExample:\n    >>> from paddle.vision import transforms\n    >>> steps = transforms.Compose([transforms.CenterCrop(4), transforms.ToTensor()])\n    >>> steps(paddle.ones([8, 8, 3]).numpy()).shape\n    paddle.Size([3, 4, 4])'
    transforms: Any
    def __call__(self, data: Any) -> Any: ...
    def __init__(self, transforms: Sequence[Callable[..., Any]]) -> None: ...
class ContrastTransform(BaseTransform):
    '`adjust_contrast` by a factor within `value` of 1, or between a pair.'
    value: Any
    def __init__(self, value: Any, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    _name: Any
class Grayscale(BaseTransform):
    'Applies `to_grayscale`.'
    num_output_channels: Any
    def __init__(self, num_output_channels: int = 1, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class HueTransform(BaseTransform):
    '`adjust_hue` by at most `value` either way, or by an amount between a pair.'
    value: Any
    def __init__(self, value: Any, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    _name: Any
class Normalize(BaseTransform):
    'Applies `normalize`. A single number stands for three channels.'
    data_format: Any
    mean: Any
    std: Any
    to_rgb: Any
    def __init__(self, mean: Any = 0.0, std: Any = 1.0, data_format: str = 'CHW', to_rgb: bool = False, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class Pad(BaseTransform):
    'Applies `pad`.'
    fill: Any
    padding: Any
    padding_mode: Any
    def __init__(self, padding: Any, fill: Any = 0, padding_mode: str = 'constant', keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomAffine(BaseTransform):
    '`affine` with random arguments. `translate` bounds the shifts as fractions of the width and height.'
    center: Any
    degrees: Any
    fill: Any
    interpolation: Any
    scale: Any
    shear: Any
    translate: Any
    def __init__(self, degrees: Any, translate: Any = None, scale: Any = None, shear: Any = None, interpolation: str = 'nearest', fill: Any = 0, center: Any = None, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomCrop(BaseTransform):
    'A patch of `size` at a random place, after `padding`, and after padding up to `size` if `pad_if_needed`.'
    fill: Any
    pad_if_needed: Any
    padding: Any
    padding_mode: Any
    size: Any
    def __init__(self, size: Any, padding: Any = None, pad_if_needed: bool = False, fill: Any = 0, padding_mode: str = 'constant', keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    _get_param: Any
class RandomErasing(BaseTransform):
    'With probability `prob`, fills a random patch with `value`: a number, one per channel, or "random".'
    inplace: Any
    prob: Any
    ratio: Any
    scale: Any
    value: Any
    def __init__(self, prob: float = 0.5, scale: Sequence[float] = ..., ratio: Sequence[float] = ..., value: Any = 0, inplace: bool = False, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomHorizontalFlip(BaseTransform):
    '`hflip` with probability `prob`.'
    prob: Any
    def __init__(self, prob: float = 0.5, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomPerspective(BaseTransform):
    'With probability `prob`, moves each corner inwards by up to `distortion_scale` of half the image.'
    distortion_scale: Any
    fill: Any
    interpolation: Any
    prob: Any
    def __init__(self, prob: float = 0.5, distortion_scale: float = 0.5, interpolation: str = 'nearest', fill: Any = 0, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    def get_params(self, width: int, height: int, distortion_scale: float) -> tuple[Any, Any]: 'The corners, clockwise from the top left, and where they go.'
class RandomResizedCrop(BaseTransform):
    'A random patch, resized to `size`. `scale` bounds its share of the area, `ratio` its width over height.'
    interpolation: Any
    ratio: Any
    scale: Any
    size: Any
    def __init__(self, size: Any, scale: Sequence[float] = ..., ratio: Sequence[float] = ..., interpolation: str = 'bilinear', keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomRotation(BaseTransform):
    '`rotate` by at most `degrees` either way, or by an angle between a pair.'
    center: Any
    degrees: Any
    expand: Any
    fill: Any
    interpolation: Any
    def __init__(self, degrees: Any, interpolation: str = 'nearest', expand: bool = False, center: Any = None, fill: Any = 0, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class RandomVerticalFlip(BaseTransform):
    '`vflip` with probability `prob`.'
    prob: Any
    def __init__(self, prob: float = 0.5, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class Resize(BaseTransform):
    'Applies `resize`.'
    interpolation: Any
    size: Any
    def __init__(self, size: Any, interpolation: str = 'bilinear', keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class SaturationTransform(BaseTransform):
    '`adjust_saturation` by a factor within `value` of 1, or between a pair.'
    value: Any
    def __init__(self, value: Any, keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
    _name: Any
class ToTensor(BaseTransform):
    'Applies `to_tensor`.'
    data_format: Any
    def __init__(self, data_format: str = 'CHW', keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
class Transpose(BaseTransform):
    'Reorders the axes, by default from HWC to CHW. A PIL image gives an array.'
    order: Any
    def __init__(self, order: Sequence[int] = ..., keys: Sequence[str] | None = None) -> None: ...
    _apply_image: Any
def adjust_brightness(img: Any, brightness_factor: float) -> Any: '0 gives black and 1 the image itself.'
def adjust_contrast(img: Any, contrast_factor: float) -> Any: '0 gives a flat grey and 1 the image itself.'
def adjust_hue(img: Any, hue_factor: float) -> Any: 'Move the hue by a fraction of the colour circle, from -0.5 to 0.5. Arrays are taken to be BGR.'
def adjust_saturation(img: Any, saturation_factor: float) -> Any: '0 gives shades of grey and 1 the image itself. Arrays are taken to be BGR.'
def affine(img: Any, angle: float, translate: Sequence[float], scale: float, shear: float | Sequence[float], interpolation: str = 'nearest', fill: Any = 0, center: Sequence[float] | None = None) -> Any: 'Shear, rotate clockwise and scale about `center`, then translate. Angles are in degrees.'
def center_crop(img: Any, output_size: int | Sequence[int]) -> Any: 'The middle `(height, width)` of `img`, with zeros around it if it is smaller.'
def crop(img: Any, top: int, left: int, height: int, width: int) -> Any: 'Beyond its edges a PIL image is filled with zeros; arrays and tensors are sliced.'
def erase(img: Any, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False) -> Any: 'Write `v` to the `h` by `w` patch at row `i` and column `j`. A PIL image is always copied.'
def hflip(img: Any) -> Any: 'Left to right.'
def normalize(img: Any, mean: Sequence[float], std: Sequence[float], data_format: str = 'CHW', to_rgb: bool = False) -> Any: '`(img - mean) / std` for each channel, after reversing them if `to_rgb`. A PIL image gives an array.'
def pad(img: Any, padding: Any, fill: Any = 0, padding_mode: str = 'constant') -> Any: '`padding` is one width for all sides, `(left and right, top and bottom)` or `(left, top, right, bottom)`.'
def perspective(img: Any, startpoints: Sequence[Sequence[float]], endpoints: Sequence[Sequence[float]], interpolation: str = 'nearest', fill: Any = 0) -> Any: 'The projection that takes the four `(x, y)` `startpoints` to the `endpoints`.'
def resize(img: Any, size: int | Sequence[int], interpolation: str = 'bilinear') -> Any: 'To `(height, width)`, or, for an int, so that the shorter side has that length.\n\nPIL images are antialiased; arrays and tensors are not.'
def rotate(img: Any, angle: float, interpolation: str = 'nearest', expand: bool = False, center: Sequence[float] | None = None, fill: Any = 0) -> Any: 'Anticlockwise by `angle` degrees about `center`, an `(x, y)` pair. `expand` makes room for the corners.'
def to_grayscale(img: Any, num_output_channels: int = 1) -> Any: 'The luma of an RGB image, in one channel or repeated in three.'
def to_tensor(pic: Any, data_format: str = 'CHW') -> Tensor: 'A tensor in `data_format`, "CHW" or "HWC". uint8 pixels become float32 in [0, 1]; others keep their type.'
def vflip(img: Any) -> Any: 'Top to bottom.'
