"""Layers, and the functions behind them. A model is a subclass of `Layer`, or a `Sequential`.

Example:
    >>> net = paddle.nn.Sequential(paddle.nn.Linear(4, 8), paddle.nn.ReLU(), paddle.nn.Linear(8, 2))
    >>> net(paddle.ones([3, 4])).shape
    paddle.Size([3, 2])
"""

from .. import _lazy
from . import functional, init, initializer, utils
from ._layer import Layer
from ._layer import Layer as Module
from ._parameter import ParamAttr, Parameter, create_parameter
from .clip import ClipGradByGlobalNorm, ClipGradByNorm, ClipGradByValue
from .layers import *
from .utils import spectral_norm

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
