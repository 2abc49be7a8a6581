# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import InputSpec as InputSpec
from paddle import Tensor as Tensor
from paddle import nn as nn
from paddle import no_grad as no_grad
paddle: Any
from paddle import summary as summary
