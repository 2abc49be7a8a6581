# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle.vision.ops import ConvNormActivation as ConvNormActivation
from paddle.nn import Linear as Linear
from paddle.nn import MaxPool2D as MaxPool2D
from paddle.vision.models import ShuffleNetV2 as ShuffleNetV2
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle import nn as nn
paddle: Any
from paddle.vision.models import shufflenet_v2_swish as shufflenet_v2_swish
from paddle.vision.models import shufflenet_v2_x0_25 as shufflenet_v2_x0_25
from paddle.vision.models import shufflenet_v2_x0_33 as shufflenet_v2_x0_33
from paddle.vision.models import shufflenet_v2_x0_5 as shufflenet_v2_x0_5
from paddle.vision.models import shufflenet_v2_x1_0 as shufflenet_v2_x1_0
from paddle.vision.models import shufflenet_v2_x1_5 as shufflenet_v2_x1_5
from paddle.vision.models import shufflenet_v2_x2_0 as shufflenet_v2_x2_0
