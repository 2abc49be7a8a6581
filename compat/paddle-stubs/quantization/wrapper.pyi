# Written by `python -m tests.api.stubs`.
from paddle.quantization import BaseQuanter as BaseQuanter
from paddle.nn import Layer as Layer
from paddle.quantization.config import ObserveWrapper as ObserveWrapper
