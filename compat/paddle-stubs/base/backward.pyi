# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import append_backward as append_backward
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle.base import framework as framework
from paddle.static import gradients as gradients
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.base import unique_name as unique_name
