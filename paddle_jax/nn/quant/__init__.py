"""Layers and functions for quantized models. See docs/quantization.md."""

from ... import _lazy
from . import format, qat, quant_layers, quantized_linear
from .functional_layers import *
from .qat import Stub
from .quant_layers import QuantStub
from .quantized_linear import *

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
