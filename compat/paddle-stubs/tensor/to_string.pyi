# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.clip import check_type as check_type
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.base import core as core
paddle: Any
from paddle import set_printoptions as set_printoptions
