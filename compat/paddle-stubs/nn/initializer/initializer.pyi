# Written by `python -m tests.api.stubs`.
from paddle import in_dynamic_mode
from paddle.nn import Parameter
from paddle.nn.initializer import Initializer as Initializer
from paddle.nn.initializer import calculate_gain as calculate_gain
from paddle.static import default_main_program as default_main_program
from paddle.nn.initializer.lazy_init import lazy_init_helper as lazy_init_helper
from paddle.framework import use_pir_api as use_pir_api
EagerParamBase = Parameter
in_dygraph_mode = in_dynamic_mode
