"""Models, transforms and ops for images."""

from .. import _lazy
from . import models
from .image import *
from .models import *

_DATASETS = ("Cifar10", "Cifar100", "DatasetFolder", "FashionMNIST", "Flowers", "ImageFolder", "MNIST", "VOC2012")
__getattr__ = _lazy.loader(__name__, dict.fromkeys(_DATASETS, "datasets"))
