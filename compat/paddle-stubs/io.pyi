# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.io._samplers import BatchSampler as BatchSampler
from paddle_jax.io._datasets import ChainDataset as ChainDataset
from paddle_jax.io._datasets import ComposeDataset as ComposeDataset
from paddle_jax.io._datasets import ConcatDataset as ConcatDataset
from paddle_jax.io._loader import DataLoader as DataLoader
from paddle_jax.io._datasets import Dataset as Dataset
from paddle_jax.io._samplers import DistributedBatchSampler as DistributedBatchSampler
from paddle_jax.io._datasets import IterableDataset as IterableDataset
from paddle_jax.io._samplers import RandomSampler as RandomSampler
from paddle_jax.io._samplers import Sampler as Sampler
from paddle_jax.io._samplers import SequenceSampler as SequenceSampler
from paddle_jax.io._datasets import Subset as Subset
from paddle_jax.io._samplers import SubsetRandomSampler as SubsetRandomSampler
from paddle_jax.io._datasets import TensorDataset as TensorDataset
from paddle_jax.io._samplers import WeightedRandomSampler as WeightedRandomSampler
from paddle_jax.io._worker import WorkerInfo as WorkerInfo
from paddle_jax.io._batches import default_collate_fn as default_collate_fn
from paddle_jax.io._batches import default_convert_fn as default_convert_fn
from paddle_jax.io._worker import get_worker_info as get_worker_info
from paddle_jax.io._datasets import random_split as random_split
def __getattr__(name: str) -> Any: ...
