"""Models, transforms and ops for images."""

from .. import _lazy
from . import image, models
from .image import *
from .models import *

_DATASETS = ("Cifar10", "Cifar100", "DatasetFolder", "FashionMNIST", "Flowers", "ImageFolder", "MNIST", "VOC2012")
_TRANSFORMS = """
    BaseTransform BrightnessTransform CenterCrop ColorJitter Compose ContrastTransform Grayscale HueTransform
    Normalize Pad RandomCrop RandomHorizontalFlip RandomResizedCrop RandomRotation RandomVerticalFlip Resize
    SaturationTransform ToTensor Transpose adjust_brightness adjust_contrast adjust_hue center_crop crop hflip
    normalize pad resize rotate to_grayscale to_tensor vflip
""".split()  # noqa: SIM905
globals()["__all__"] = image.__all__
__getattr__ = _lazy.loader(
    __name__, dict.fromkeys(_DATASETS, "datasets") | dict.fromkeys(_TRANSFORMS, "transforms")
)
