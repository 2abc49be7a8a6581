# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.vision.models import AlexNet as AlexNet
from paddle.nn import Conv2D as Conv2D
from paddle.nn import Dropout as Dropout
from paddle.nn import Linear as Linear
from paddle.nn import MaxPool2D as MaxPool2D
from paddle import ParamAttr as ParamAttr
from paddle.nn import ReLU as ReLU
from paddle.nn.initializer import Uniform as Uniform
from paddle.vision.models import alexnet as alexnet
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle import nn as nn
paddle: Any
F = functional
