# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import BeamSearchDecoder as BeamSearchDecoder
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.static import default_main_program as default_main_program
from paddle.nn import dynamic_decode as dynamic_decode
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
