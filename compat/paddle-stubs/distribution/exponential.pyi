# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Exponential as Exponential
from paddle.static import Variable as Variable
from paddle.nn.clip import check_type as check_type
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle import distribution as distribution
from paddle.distribution import exponential_family as exponential_family
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
