# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
OldIrGuard: Any
def append_activation_in_pir(input: Tensor, act: str | None = None, use_cudnn: Any = None) -> Tensor: ...
paddle: Any
