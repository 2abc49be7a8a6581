# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Gamma as Gamma
from paddle.distribution import StudentT as StudentT
from paddle.static import Variable as Variable
from paddle.nn.clip import check_type as check_type
from paddle.distribution import distribution as distribution
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
