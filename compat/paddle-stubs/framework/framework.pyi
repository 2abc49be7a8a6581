# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle import get_default_dtype as get_default_dtype
paddle: Any
from paddle import set_default_dtype as set_default_dtype
