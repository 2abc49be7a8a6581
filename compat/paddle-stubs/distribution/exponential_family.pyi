# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import ExponentialFamily as ExponentialFamily
from paddle.distribution import distribution as distribution
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
