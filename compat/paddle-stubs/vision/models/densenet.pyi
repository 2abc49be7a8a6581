# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.nn import AvgPool2D as AvgPool2D
from paddle.nn import BatchNorm as BatchNorm
from paddle.nn import Conv2D as Conv2D
from paddle.vision.models import DenseNet as DenseNet
from paddle.nn import Dropout as Dropout
from paddle.nn import Linear as Linear
from paddle.nn import MaxPool2D as MaxPool2D
from paddle import ParamAttr as ParamAttr
from paddle.nn.initializer import Uniform as Uniform
from paddle.vision.models import densenet121 as densenet121
from paddle.vision.models import densenet161 as densenet161
from paddle.vision.models import densenet169 as densenet169
from paddle.vision.models import densenet201 as densenet201
from paddle.vision.models import densenet264 as densenet264
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle import nn as nn
paddle: Any
