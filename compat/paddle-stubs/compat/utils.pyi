# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import Tensor as Tensor
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
