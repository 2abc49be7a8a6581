# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.vision.datasets import Cifar10 as Cifar10
from paddle.vision.datasets import Cifar100 as Cifar100
from paddle.io import Dataset as Dataset
_check_exists_and_download: Any
paddle: Any
