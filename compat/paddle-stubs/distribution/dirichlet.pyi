# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Dirichlet as Dirichlet
from paddle.fft import LayerHelper as LayerHelper
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.distribution import exponential_family as exponential_family
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
