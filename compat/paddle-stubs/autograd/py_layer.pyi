# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.autograd import PyLayer as PyLayer
from paddle.autograd import PyLayerContext as PyLayerContext
from paddle.base import core as core
paddle: Any
