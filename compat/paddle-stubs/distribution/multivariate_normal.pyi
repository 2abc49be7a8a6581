# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import MultivariateNormal as MultivariateNormal
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.distribution import distribution as distribution
paddle: Any
