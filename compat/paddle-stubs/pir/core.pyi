# Written by `python -m tests.api.stubs`.
from paddle import dtype
from typing import Any
from paddle.device import Place as Place
from paddle.static import Program as Program
from paddle.common_ops_import import VarDesc as VarDesc
from paddle.static import default_main_program as default_main_program
from paddle.static import default_startup_program as default_startup_program
paddle: Any
from paddle.static import program_guard as program_guard
from paddle.base import unique_name as unique_name
DataType = dtype
