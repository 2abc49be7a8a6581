# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from paddle.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle.nn import Layer as Layer
from paddle.nn.quant.qat import QuantedLinear as QuantedLinear
F = functional
