# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.nn import Conv2D as Conv2D
from paddle.nn import Dropout as Dropout
from paddle.nn import MaxPool2D as MaxPool2D
from paddle import ParamAttr as ParamAttr
from paddle.vision.models import SqueezeNet as SqueezeNet
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle import nn as nn
paddle: Any
from paddle.vision.models import squeezenet1_0 as squeezenet1_0
from paddle.vision.models import squeezenet1_1 as squeezenet1_1
F = functional
