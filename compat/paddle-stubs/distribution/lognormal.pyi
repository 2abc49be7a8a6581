# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import ExpTransform as ExpTransform
from paddle.distribution import LogNormal as LogNormal
from paddle.distribution import Normal as Normal
from paddle.distribution import TransformedDistribution as TransformedDistribution
paddle: Any
