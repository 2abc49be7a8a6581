"""Datasets, samplers and the DataLoader."""

from .. import _lazy
from ._batches import default_collate_fn, default_convert_fn
from ._datasets import (
    ChainDataset,
    ComposeDataset,
    ConcatDataset,
    Dataset,
    IterableDataset,
    Subset,
    TensorDataset,
    random_split,
)
from ._loader import DataLoader
from ._samplers import (
    BatchSampler,
    DistributedBatchSampler,
    RandomSampler,
    Sampler,
    SequenceSampler,
    SubsetRandomSampler,
    WeightedRandomSampler,
)
from ._worker import WorkerInfo, get_worker_info

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
