# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Multinomial as Multinomial
from paddle.distribution import categorical as categorical
from paddle.distribution import distribution as distribution
paddle: Any
