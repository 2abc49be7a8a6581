"""Image data sets, downloaded or read from local files; see docs/data.md."""

from ... import _lazy
from ._folders import DatasetFolder, ImageFolder
from ._photos import VOC2012, Flowers
from ._thumbnails import MNIST, Cifar10, Cifar100, FashionMNIST

__all__ = ["MNIST", "VOC2012", "Cifar10", "Cifar100", "DatasetFolder", "FashionMNIST", "Flowers", "ImageFolder"]
__getattr__ = _lazy.loader(__name__)
