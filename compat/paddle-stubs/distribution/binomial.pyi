# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Binomial as Binomial
from paddle.distribution import distribution as distribution
paddle: Any
