# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.vision.ops import ConvNormActivation as ConvNormActivation
from paddle.vision.models import MobileNetV1 as MobileNetV1
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle.vision.models import mobilenet_v1 as mobilenet_v1
from paddle import nn as nn
paddle: Any
