# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
class BasicBlock(Layer):
    'A residual block of two 3x3 convolutions. As in Paddle, `groups` and `base_width` do not apply to it.'
    bn1: Any
    bn2: Any
    conv1: Any
    conv2: Any
    downsample: Any
    relu: Any
    stride: Any
    def __init__(self, inplanes: int, planes: int, stride: int = 1, downsample: Layer | None = None, groups: int = 1, base_width: int = 64, dilation: int = 1, norm_layer: Any = None) -> None: ...
    expansion: Any
    def forward(self, x: Tensor) -> Tensor: ...
class BottleneckBlock(Layer):
    'A residual block that narrows with a 1x1 convolution, applies a 3x3 one, and widens again.'
    bn1: Any
    bn2: Any
    bn3: Any
    conv1: Any
    conv2: Any
    conv3: Any
    downsample: Any
    relu: Any
    stride: Any
    def __init__(self, inplanes: int, planes: int, stride: int = 1, downsample: Layer | None = None, groups: int = 1, base_width: int = 64, dilation: int = 1, norm_layer: Any = None) -> None: ...
    expansion: Any
    def forward(self, x: Tensor) -> Tensor: ...
from paddle.vision.models import ResNet as ResNet
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle import nn as nn
paddle: Any
from paddle.vision.models import resnet101 as resnet101
from paddle.vision.models import resnet152 as resnet152
from paddle.vision.models import resnet18 as resnet18
from paddle.vision.models import resnet34 as resnet34
from paddle.vision.models import resnet50 as resnet50
from paddle.vision.models import resnext101_32x4d as resnext101_32x4d
from paddle.vision.models import resnext101_64x4d as resnext101_64x4d
from paddle.vision.models import resnext152_32x4d as resnext152_32x4d
from paddle.vision.models import resnext152_64x4d as resnext152_64x4d
from paddle.vision.models import resnext50_32x4d as resnext50_32x4d
from paddle.vision.models import resnext50_64x4d as resnext50_64x4d
from paddle.vision.models import wide_resnet101_2 as wide_resnet101_2
from paddle.vision.models import wide_resnet50_2 as wide_resnet50_2
