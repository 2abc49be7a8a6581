# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.nn import AvgPool2D as AvgPool2D
from paddle.nn import Conv2D as Conv2D
from paddle.nn import Dropout as Dropout
from paddle.vision.models import GoogLeNet as GoogLeNet
from paddle.nn import Linear as Linear
from paddle.nn import MaxPool2D as MaxPool2D
from paddle import ParamAttr as ParamAttr
from paddle.nn.initializer import Uniform as Uniform
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle.vision.models import googlenet as googlenet
from paddle import nn as nn
paddle: Any
F = functional
