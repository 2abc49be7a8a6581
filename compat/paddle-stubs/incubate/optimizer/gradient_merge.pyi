# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.incubate.optimizer import GradientMergeOptimizer as GradientMergeOptimizer
from paddle.static import Variable as Variable
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.static import default_startup_program as default_startup_program
from paddle.static import device_guard as device_guard
paddle: Any
from paddle.static import program_guard as program_guard
in_dygraph_mode = in_dynamic_mode
