"""APIs that Paddle still calls experimental."""

from .. import _lazy
from .._unsupported import unsupported as _unsupported
from ._graphs import *
from ._operators import *

inference = _unsupported("paddle.incubate.inference", "XLA compiles every model; use paddle.jit.to_static.")
__getattr__ = _lazy.loader(__name__, {"LookAhead": "optimizer", "ModelAverage": "optimizer"})
