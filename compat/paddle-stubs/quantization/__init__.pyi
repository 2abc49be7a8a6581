# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from paddle import Tensor
from paddle.nn import Layer
from paddle.quantization.imperative.ptq_quantizer import BaseHistQuantizer
from paddle.quantization.ptq import Quantization
from typing import Any
from typing import overload
from . import base_observer as base_observer
from . import base_quanter as base_quanter
from . import config as config
from . import factory as factory
from . import imperative as imperative
from . import observers as observers
from . import ptq as ptq
from . import qat as qat
from . import quanters as quanters
from . import quantize as quantize
from . import wrapper as wrapper
class AbsmaxQuantizer(BaseQuantizer):
    'The largest magnitude.'
    abs_max_vals: Any
    thresholds: Any
    def __init__(self, quant_bits: int = 8) -> None: ...
    def cal_thresholds(self) -> None: ...
    def sample_data(self, layer: Any, tensors: Sequence[Tensor]) -> None: ...
class BaseObserver(BaseQuanter):
    'A quanter that only gathers statistics, for calibration.'
    def __init__(self) -> None: ...
    def cal_thresholds(self) -> None: 'Work out the scales from what has been seen.'
class BaseQuanter(Layer):
    'Rounds or watches a tensor, and says on which grid it belongs.'
    def __init__(self) -> None: ...
    def bit_length(self) -> Any: ...
    def forward(self, input: Tensor) -> Any: ...
    def quant_axis(self) -> Any: 'The axis along which the scales lie, or -1 if there is one.'
    def scales(self) -> Any: 'The magnitudes that the largest integer stands for.'
    def zero_points(self) -> Any: ...
class BaseQuantizer:
    'Sees tuples of tensors, and then has one entry of `thresholds` for each place in the tuple.'
    abs_max_vals: Any
    quant_bits: Any
    thresholds: Any
    def __init__(self, quant_bits: int = 8) -> None: ...
    def cal_thresholds(self) -> None: ...
    def sample_data(self, layer: Any, tensors: Sequence[Tensor]) -> None: ...
class HistQuantizer(BaseHistQuantizer):
    'The magnitude below which `hist_percent` of the values lie.'
    hist_percent: Any
    def __init__(self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64, hist_percent: float = 0.99999) -> None: ...
    _threshold: Any
class ImperativePTQ:
    'Post-training quantization: `quantize`, run calibration data, `save_quantized_model`.'
    def __init__(self, quant_config: Any = ...) -> None: ...
    _convert: Any
    def quantize(self, model: Layer, inplace: bool = False, fuse: bool = False, fuse_list: Any = None) -> Any: 'The model with hooks that sample its activations. With `fuse`, the pairs in `fuse_list` are folded.'
    def save_quantized_model(self, model: Layer, path: Any, input_spec: Any = None, **config: Any) -> None: 'Put rounding at the chosen thresholds into `model`, and `jit.save` it.'
class ImperativeQuantAware:
    'Quantization-aware training. A layer with `skip_quant = True` keeps its inputs and weights as they are.'
    _onnx_format: Any
    fuse_conv_bn: Any
    def __init__(self, quantizable_layer_type: Sequence[Any] = ..., weight_quantize_type: str = 'abs_max', activation_quantize_type: str = 'moving_average_abs_max', weight_bits: int = 8, activation_bits: int = 8, moving_rate: float = 0.9, fuse_conv_bn: bool = False, weight_preprocess_layer: Any = None, act_preprocess_layer: Any = None, weight_quantize_layer: Any = None, act_quantize_layer: Any = None, onnx_format: bool = False) -> None: ...
    def quantize(self, model: Layer) -> Any: 'Change `model` in place, so that it rounds inputs and weights and follows the scales of outputs.'
    def save_quantized_model(self, layer: Layer, path: Any, input_spec: Any = None, **config: Any) -> None: '`jit.save`. The saved model simulates the rounding in floats.'
class KLQuantizer(BaseHistQuantizer):
    'The threshold with the least KL divergence between the values and their rounded forms.'
    def __init__(self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64) -> None: ...
    _threshold: Any
class PTQ(Quantization):
    'Post-training quantization.'
    def __init__(self, config: Any) -> None: ...
    def quantize(self, model: Layer, inplace: bool = False) -> Any: 'The model with observers on the inputs and weights of its layers; run calibration data through it.'
class PTQConfig:
    'The quantizers of which each layer gets copies.'
    enable_in_act_quantizer: Any
    in_act_quantizer: Any
    out_act_quantizer: Any
    quant_hook_handle: Any
    wt_quantizer: Any
    def __init__(self, activation_quantizer: Any, weight_quantizer: Any) -> None: ...
class PerChannelAbsmaxQuantizer(BaseQuantizer):
    'The largest magnitude in each output channel of a weight.'
    abs_max_vals: Any
    thresholds: Any
    def __init__(self, quant_bits: int = 8) -> None: ...
    def cal_thresholds(self) -> None: ...
    def sample_data(self, layer: Any, tensors: Sequence[Tensor]) -> None: ...
class QAT(Quantization):
    'Quantization-aware training.'
    def __init__(self, config: Any) -> None: ...
    def quantize(self, model: Layer, inplace: bool = False) -> Any: 'The model with quanters on the inputs and weights of its layers.'
class QuantConfig:
    "A layer takes the config for its name, else that for its class, else its parent's, else this one."
    customized_leaves: Any
    default_qat_layer_mapping: Any
    global_config: Any
    qat_layer_mappings: Any
    def __init__(self, activation: Any, weight: Any) -> None: ...
    def add_customized_leaf(self, layer_type: Any) -> None: 'Observe the input of such a layer, and not those of its sublayers.'
    def add_layer_config(self, layer: Any, activation: Any = None, weight: Any = None) -> None: 'For a layer or a list of them. It holds for copies of the model too.'
    def add_name_config(self, layer_name: Any, activation: Any = None, weight: Any = None) -> None: 'For a `full_name()` or a list of them.'
    def add_qat_layer_mapping(self, source: Any, target: Any) -> None: 'Replace each `source` with `target(layer, its config)`.'
    def add_type_config(self, layer_type: Any, activation: Any = None, weight: Any = None) -> None: 'For a class or a list of them, without their subclasses.'
    def details(self) -> str: 'The config of each layer of the last model, or before any, the rules.'
SUPPORT_ACT_QUANTIZERS: Any
SUPPORT_WT_QUANTIZERS: Any
default_ptq_config: PTQConfig
def quanter(class_name: str) -> Callable[..., Any]: "A decorator for a quanter's class, which adds a factory named `class_name` to the class's module."
