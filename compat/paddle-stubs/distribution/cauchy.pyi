# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Cauchy as Cauchy
from paddle.distribution import distribution as distribution
from paddle.base import framework as framework
paddle: Any
