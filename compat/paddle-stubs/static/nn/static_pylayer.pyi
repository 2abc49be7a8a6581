# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
from paddle.static import Variable as Variable
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle.utils import flatten as flatten
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.utils import map_structure as map_structure
paddle: Any
from paddle.static.nn import static_pylayer as static_pylayer
in_dygraph_mode = in_dynamic_mode
