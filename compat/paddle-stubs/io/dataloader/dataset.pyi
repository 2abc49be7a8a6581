# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.io import ChainDataset as ChainDataset
from paddle.io import ComposeDataset as ComposeDataset
from paddle.io import ConcatDataset as ConcatDataset
from paddle.io import Dataset as Dataset
from paddle.io import IterableDataset as IterableDataset
from paddle.io import Subset as Subset
from paddle.io import TensorDataset as TensorDataset
from paddle import framework as framework
paddle: Any
from paddle.io import random_split as random_split
