"""Layers that take and give sparse tensors."""

from ... import _lazy
from . import functional
from ._layers import *

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
