"""Layers with PyTorch's arguments and parameter layouts."""

from ... import _lazy
from . import functional
from ._attention import MultiheadAttention
from ._layers import AvgPool1D, AvgPool2D, AvgPool3D, Linear, Softmax, Unfold
from ._layers import AvgPool1D as AvgPool1d
from ._layers import AvgPool2D as AvgPool2d
from ._layers import AvgPool3D as AvgPool3d

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
