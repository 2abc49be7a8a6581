# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer
from typing import Any
from typing import overload
from paddle.quantization import PTQ as PTQ
class Quantization:
    ...
    _config: Any
    def __init__(self, config: Any) -> None: ...
    def convert(self, model: Layer, inplace: bool = False, remain_weight: bool = False) -> Any: 'Fix the scales. Unless `remain_weight`, each weight then holds its integers, still as floats.'
    def quantize(self, model: Layer, inplace: bool = False) -> Any: ...
from paddle.distributed import fleet as fleet
