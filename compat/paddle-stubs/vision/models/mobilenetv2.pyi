# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
from paddle.vision.ops import ConvNormActivation as ConvNormActivation
class InvertedResidual(Layer):
    'Widens by `expand_ratio`, filters each channel, and narrows; adds the input if the shape is kept.'
    conv: Any
    stride: Any
    use_res_connect: Any
    def __init__(self, inp: int, oup: int, stride: int, expand_ratio: float, norm_layer: Any = ...) -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
from paddle.vision.models import MobileNetV2 as MobileNetV2
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle.vision.models import mobilenet_v2 as mobilenet_v2
from paddle import nn as nn
paddle: Any
