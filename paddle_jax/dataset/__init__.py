"""The cache of data sets, and Paddle's older reader functions for `paddle.batch`."""

from .. import _lazy
from . import common

__all__ = ["common"]
__getattr__ = _lazy.loader(__name__)
