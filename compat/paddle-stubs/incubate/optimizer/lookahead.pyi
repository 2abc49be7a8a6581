# Written by `python -m tests.api.stubs`.
from paddle.base.dygraph import base
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.incubate import LookAhead as LookAhead
from paddle.optimizer import Optimizer as Optimizer
from paddle.static import Variable as Variable
from paddle.base import framework as framework
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.base import unique_name as unique_name
imperative_base = base
