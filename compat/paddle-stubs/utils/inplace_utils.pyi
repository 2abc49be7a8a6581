# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
