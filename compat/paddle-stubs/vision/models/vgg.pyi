# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle.nn import Sequential
from typing import Any
from typing import overload
from paddle.vision.models import VGG as VGG
from paddle.utils.download import get_weights_path_from_url as get_weights_path_from_url
def make_layers(cfg: Sequence[int | str], batch_norm: bool = False) -> Sequential: 'A 3x3 convolution for each channel count in `cfg`, and a max pooling for each "M".'
from paddle import nn as nn
paddle: Any
from paddle.vision.models import vgg11 as vgg11
from paddle.vision.models import vgg13 as vgg13
from paddle.vision.models import vgg16 as vgg16
from paddle.vision.models import vgg19 as vgg19
