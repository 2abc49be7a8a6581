# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import Dataset as Dataset
from paddle.vision.datasets import FashionMNIST as FashionMNIST
from paddle.vision.datasets import MNIST as MNIST
_check_exists_and_download: Any
paddle: Any
