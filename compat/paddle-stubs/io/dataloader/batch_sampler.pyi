# Written by `python -m tests.api.stubs`.
from paddle.io import BatchSampler as BatchSampler
from paddle.io import DistributedBatchSampler as DistributedBatchSampler
from paddle.io import IterableDataset as IterableDataset
from paddle.io import RandomSampler as RandomSampler
from paddle.io import Sampler as Sampler
from paddle.io import SequenceSampler as SequenceSampler
