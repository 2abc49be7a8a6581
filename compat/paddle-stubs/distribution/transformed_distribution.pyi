# Written by `python -m tests.api.stubs`.
from paddle.distribution import TransformedDistribution as TransformedDistribution
from paddle.distribution import distribution as distribution
from paddle.distribution import independent as independent
from paddle.distribution import transform as transform
