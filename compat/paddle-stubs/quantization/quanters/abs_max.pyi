# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.quantization import BaseQuanter as BaseQuanter
from paddle.nn.initializer import Constant as Constant
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver as FakeQuanterWithAbsMaxObserver
from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserverLayer as FakeQuanterWithAbsMaxObserverLayer
from paddle import ParamAttr as ParamAttr
from paddle.quantization.quanters import QuanterFactory as QuanterFactory
from paddle import _C_ops as _C_ops
_create_tensor: Any
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
paddle: Any
from paddle.utils import unique_name as unique_name
