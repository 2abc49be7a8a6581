# Written by `python -m tests.api.stubs`.
from paddle.quantization import BaseObserver as BaseObserver
from paddle.quantization import BaseQuanter as BaseQuanter
