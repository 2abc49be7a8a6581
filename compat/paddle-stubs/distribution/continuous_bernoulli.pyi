# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import ContinuousBernoulli as ContinuousBernoulli
from paddle.distribution import distribution as distribution
paddle: Any
