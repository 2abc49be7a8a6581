# Written by `python -m tests.api.stubs`.
from paddle.io import RandomSampler as RandomSampler
from paddle.io import Sampler as Sampler
from paddle.io import SequenceSampler as SequenceSampler
from paddle.io import SubsetRandomSampler as SubsetRandomSampler
from paddle.io import WeightedRandomSampler as WeightedRandomSampler
from paddle.base import core as core
from paddle import randperm as randperm
