# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
from paddle.vision.ops import ConvNormActivation as ConvNormActivation
class MobileNetV3(Layer):
    'The blocks of `table`. The first `with_relu` of them use ReLU, and the others hardswish.'
    avgpool: Any
    blocks: Any
    classifier: Any
    conv: Any
    last_channel: Any
    lastconv: Any
    num_classes: Any
    scale: Any
    with_pool: Any
    def __init__(self, table: Sequence[Any], with_relu: int, hidden: int, scale: float, num_classes: int, with_pool: bool) -> None: ...
    def forward(self, x: Tensor) -> Tensor: ...
from paddle.vision.models import MobileNetV3Large as MobileNetV3Large
from paddle.vision.models import MobileNetV3Small as MobileNetV3Small
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle.vision.models import mobilenet_v3_large as mobilenet_v3_large
from paddle.vision.models import mobilenet_v3_small as mobilenet_v3_small
from paddle import nn as nn
paddle: Any
