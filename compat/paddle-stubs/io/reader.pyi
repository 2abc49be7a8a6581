# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from paddle.io import BatchSampler as BatchSampler
from paddle.io import DataLoader as DataLoader
from paddle.io import DistributedBatchSampler as DistributedBatchSampler
from paddle.io import IterableDataset as IterableDataset
from paddle.io import Subset as Subset
_DataLoaderIterMultiProcess: Any
_DataLoaderIterSingleProcess: Any
_current_expected_place: Any
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
def use_pinned_memory(*args: bool) -> bool: 'Get or set a hint that changes no batch: JAX decides how data reaches the device.'
