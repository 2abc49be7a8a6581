# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.vision.datasets._thumbnails import Cifar10 as Cifar10
from paddle_jax.vision.datasets._thumbnails import Cifar100 as Cifar100
from paddle_jax.vision.datasets._folders import DatasetFolder as DatasetFolder
from paddle_jax.vision.datasets._thumbnails import FashionMNIST as FashionMNIST
from paddle_jax.vision.datasets._photos import Flowers as Flowers
from paddle_jax.vision.datasets._folders import ImageFolder as ImageFolder
from paddle_jax.vision.datasets._thumbnails import MNIST as MNIST
from paddle_jax.vision.datasets._photos import VOC2012 as VOC2012
def __getattr__(name: str) -> Any: ...
