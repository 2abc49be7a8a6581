# Written by `python -m tests.api.stubs`.
from paddle.quantization import BaseQuanter as BaseQuanter
from paddle.nn import Layer as Layer
