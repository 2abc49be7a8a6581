# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.vision.models import LeNet as LeNet
from paddle import nn as nn
paddle: Any
