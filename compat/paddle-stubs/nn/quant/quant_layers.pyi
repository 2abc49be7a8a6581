# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from paddle import Tensor
from paddle.nn import Layer as _Layer
from paddle.nn import functional
from paddle.nn.quant.qat import StandIn
from typing import Any
from typing import overload
from paddle.nn.initializer import Constant as Constant
class FakeQuantAbsMax(_Layer):
    "Rounds with the input's own largest magnitude as the scale, and keeps that if `quant_on_weight`."
    _name: Any
    _quant_bits: Any
    _reduce_type: Any
    _scale: Any
    def __init__(self, name: str | None = None, quant_bits: int = 8, dtype: Any = 'float32', quant_on_weight: bool = False, reduce_type: str | None = None) -> None: ...
    _quant_axis: Any
    def forward(self, input: Tensor) -> Tensor: ...
from paddle.nn.quant.lsq import FakeQuantActLSQPlus as FakeQuantActLSQPlus
class FakeQuantChannelWiseAbsMax(FakeQuantAbsMax):
    'For weights: one scale for each of the `channel_num` indices of `quant_axis`.'
    def __init__(self, name: str | None = None, channel_num: int | None = None, quant_bits: int = 8, quant_axis: int = 0, dtype: Any = 'float32', quant_on_weight: bool = False, reduce_type: str | None = None) -> None: ...
class FakeQuantMAOutputScaleLayer(_Layer):
    'Rounds the output of `layer`, if that is one tensor.'
    _fake_quant_output: Any
    _layer: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, name: str | None = None, reduce_type: str | None = None, *args: Any, **kwargs: Any) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Tensor: ...
class FakeQuantMovingAverageAbsMax(_Layer):
    'Rounds with a moving average of the largest magnitude as the scale.'
    _accum: Any
    _moving_rate: Any
    _quant_bits: Any
    _reduce_type: Any
    _scale: Any
    _state: Any
    def __init__(self, name: str | None = None, moving_rate: float = 0.9, quant_bits: int = 8, dtype: Any = 'float32', reduce_type: str | None = None) -> None: ...
    _start: Any
    def forward(self, input: Tensor) -> Tensor: ...
from paddle.nn.quant.lsq import FakeQuantWeightLSQPlus as FakeQuantWeightLSQPlus
from paddle.nn import Layer as Layer
class MAOutputScaleLayer(_Layer):
    'Follows the scale of the output of `layer`, if that is one tensor.'
    _layer: Any
    _ma_output_scale: Any
    def __init__(self, layer: Any = None, moving_rate: float = 0.9, name: str | None = None, dtype: Any = 'float32', reduce_type: str | None = None) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Tensor: ...
class MovingAverageAbsMaxScale(_Layer):
    'Follows the scale of its input, which it returns as it is.'
    _accum: Any
    _moving_rate: Any
    _reduce_type: Any
    _scale: Any
    _state: Any
    def __init__(self, name: str | None = None, moving_rate: float = 0.9, dtype: Any = 'float32', reduce_type: str | None = None) -> None: ...
    _start: Any
    def forward(self, input: Tensor) -> Tensor: ...
from paddle import ParamAttr as ParamAttr
class QuantizedColumnParallelLinear(StandIn):
    'A ColumnParallelLinear. Each rank has channels of its own, and scales them by itself.'
    _act_preprocess: Any
    _fake_quant_input: Any
    _fake_quant_weight: Any
    _weight_preprocess: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    _quant_axis: Any
    _reduce_type: Any
    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor: ...
class QuantizedConv2D(StandIn):
    'A Conv2D on a rounded input and weight.'
    _act_preprocess: Any
    _fake_quant_input: Any
    _fake_quant_weight: Any
    _weight_preprocess: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    _quant_axis: Any
    _reduce_type: Any
    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor: ...
class QuantizedConv2DTranspose(StandIn):
    'A Conv2DTranspose on a rounded input and weight.'
    _act_preprocess: Any
    _fake_quant_input: Any
    _fake_quant_weight: Any
    _weight_preprocess: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    _quant_axis: Any
    _reduce_type: Any
    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor: ...
class QuantizedLinear(StandIn):
    'A Linear on a rounded input and weight.'
    _act_preprocess: Any
    _fake_quant_input: Any
    _fake_quant_weight: Any
    _weight_preprocess: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    _quant_axis: Any
    _reduce_type: Any
    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor: ...
class QuantizedMatmul(_Layer):
    "`matmul` of two rounded activations. It takes the other layers' arguments, but has no weight."
    _act_preprocess_x: Any
    _act_preprocess_y: Any
    _fake_quant_x: Any
    _fake_quant_y: Any
    def __init__(self, layer: _Layer | None = None, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    def forward(self, x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None) -> Tensor: ...
class QuantizedRowParallelLinear(StandIn):
    'A RowParallelLinear whose ranks share their scales.'
    _act_preprocess: Any
    _fake_quant_input: Any
    _fake_quant_weight: Any
    _weight_preprocess: Any
    def __init__(self, layer: _Layer, weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'abs_max', weight_pre_layer: Callable[..., Any] | None = None, act_pre_layer: Callable[..., Any] | None = None, weight_quant_layer: Callable[..., Any] | None = None, act_quant_layer: Callable[..., Any] | None = None) -> None: ...
    _quant_axis: Any
    _reduce_type: Any
    def forward(self, input: Tensor, *args: Any, **kwargs: Any) -> Tensor: ...
from paddle import _C_ops as _C_ops
_create_tensor: Any
_get_fake_quant_type: Any
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
from paddle.utils import unique_name as unique_name
F = functional
QuantStub = MovingAverageAbsMaxScale
