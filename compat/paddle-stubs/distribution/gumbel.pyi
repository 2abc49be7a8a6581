# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Gumbel as Gumbel
from paddle.distribution import TransformedDistribution as TransformedDistribution
from paddle.base import framework as framework
paddle: Any
