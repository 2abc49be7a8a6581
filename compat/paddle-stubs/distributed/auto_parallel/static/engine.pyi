# Written by `python -m tests.api.stubs`.
from paddle.distributed.auto_parallel.static import utils as _utils
from typing import Any
Engine: Any
from paddle.static import InputSpec as InputSpec
IrGraph: Any
from paddle.metric import Metric as Metric
from paddle.distributed import Strategy as Strategy
from paddle.static import Variable as Variable
_get_device: Any
from paddle.base import core as core
from paddle.static import global_scope as global_scope
from paddle import in_dynamic_mode as in_dynamic_mode
new_pass: Any
paddle: Any
from paddle import pir as pir
from paddle import static as static
from paddle import utils as utils
auto_utils = _utils
