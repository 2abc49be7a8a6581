# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.clip import check_type as check_type
paddle: Any
from paddle.nn.initializer import set_global_initializer as set_global_initializer
