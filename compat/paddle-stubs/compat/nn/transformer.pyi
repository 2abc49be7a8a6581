# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.compat.nn import MultiheadAttention as MultiheadAttention
from paddle.nn.initializer import XavierNormal as XavierNormal
from paddle.nn.initializer import XavierUniform as XavierUniform
from paddle import nn as nn
paddle: Any
F = functional
