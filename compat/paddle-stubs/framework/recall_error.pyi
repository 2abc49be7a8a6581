# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
AADIFF_ERROR: str
LOSS_INF_ERROR: str
LOSS_NAN_ERROR: str
SHARDING_PAD_NON_ZERO_ERROR: str
def check_naninf(tensor: Tensor) -> str: ...
paddle: Any
