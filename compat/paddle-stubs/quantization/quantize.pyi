# Written by `python -m tests.api.stubs`.
from paddle.quantization import BaseQuanter as BaseQuanter
from paddle.nn.quant.format import ConvertibleQuantedLayer as ConvertibleQuantedLayer
from paddle.nn import Layer as Layer
from paddle.nn.quant.format import LinearQuanterDequanter as LinearQuanterDequanter
from paddle.quantization import QuantConfig as QuantConfig
from paddle.quantization.ptq import Quantization as Quantization
