# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from paddle.static import Variable as _Variable
from typing import Any
from paddle.static import Variable as Variable
paddle: Any
F = functional
Value = _Variable
