"""Transforms of PIL images, HWC arrays and CHW tensors. None of them needs OpenCV."""

from ... import _lazy
from . import functional
from ._fixed import *
from ._jitter import *
from ._jitter import _check_input
from ._random import *
from .functional import *

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
