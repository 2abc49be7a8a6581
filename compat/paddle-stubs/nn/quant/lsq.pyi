# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer as _Layer
from typing import Any
from typing import overload
from paddle.nn.initializer import Constant as Constant
class FakeQuantActLSQPlus(_Layer):
    'For activations: learns the step `s`, and unless `symmetric` the offset `beta`.'
    Qn: Any
    Qp: Any
    batch_init: Any
    beta: Any
    bits: Any
    init_state: Any
    reduce_type: Any
    s: Any
    def __init__(self, quant_bits: int, all_positive: bool = False, symmetric: bool = False, batch_init: int = 20, dtype: Any = 'float32', name: str | None = None, reduce_type: str | None = None) -> None: ...
    def forward(self, activation: Tensor) -> Tensor: ...
class FakeQuantWeightLSQPlus(_Layer):
    'For weights: learns one step, or one for each output channel.'
    Qn: Any
    Qp: Any
    batch_init: Any
    bits: Any
    init_state: Any
    per_channel: Any
    quant_axis: Any
    reduce_type: Any
    s: Any
    def __init__(self, quant_bits: int, all_positive: bool = False, per_channel: bool = False, batch_init: int = 20, channel_num: int | None = None, quant_linear: bool = False, dtype: Any = 'float32', name: str | None = None, reduce_type: str | None = None) -> None: ...
    def forward(self, weight: Tensor) -> Tensor: ...
from paddle.nn import Layer as Layer
from paddle import ParamAttr as ParamAttr
from paddle.autograd import PyLayer as PyLayer
paddle: Any
from paddle.utils import unique_name as unique_name
