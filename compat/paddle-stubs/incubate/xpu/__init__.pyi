# Written by `python -m tests.api.stubs`.
from typing import Any
from . import resnet_block as resnet_block
ResNetBasicBlock: Any
