# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from paddle.nn import Layer as Layer
from paddle.nn import PairwiseDistance as PairwiseDistance
F = functional
