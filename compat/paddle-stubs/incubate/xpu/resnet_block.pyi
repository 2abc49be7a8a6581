# Written by `python -m tests.api.stubs`.
from paddle.nn import initializer
from typing import Any
from paddle.nn import Layer as Layer
from paddle.fft import LayerHelper as LayerHelper
from paddle import ParamAttr as ParamAttr
ResNetBasicBlock: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle import base as base
paddle: Any
resnet_basic_block: Any
I = initializer
