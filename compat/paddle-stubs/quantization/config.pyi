# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer
from typing import Any
from typing import NamedTuple
from typing import overload
DEFAULT_QAT_LAYER_MAPPINGS: Any
class ObserveWrapper(Layer):
    'Passes the first input of `observed`, or else its output, through `observer`.'
    _observer: Any
    def __init__(self, observer: Layer, observed: Layer, observe_input: bool = True) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
from paddle.quantization import QuantConfig as QuantConfig
class SingleLayerConfig(NamedTuple):
    'The factories for one layer; None leaves that tensor alone.'
    activation: Any
    weight: Any
from paddle import nn as nn
paddle: Any
