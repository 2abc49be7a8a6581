# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.nn import AvgPool2D as AvgPool2D
from paddle.vision.ops import ConvNormActivation as ConvNormActivation
from paddle.nn import Dropout as Dropout
from paddle.vision.models import InceptionV3 as InceptionV3
from paddle.nn import Linear as Linear
from paddle.nn import MaxPool2D as MaxPool2D
from paddle import ParamAttr as ParamAttr
from paddle.nn.initializer import Uniform as Uniform
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle.vision.models import inception_v3 as inception_v3
from paddle import nn as nn
paddle: Any
