# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.jit import TranslatedLayer as TranslatedLayer
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.base import backward as backward
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle.base import framework as framework
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.nn.layer import layers as layers
paddle: Any
from paddle.base import unique_name as unique_name
