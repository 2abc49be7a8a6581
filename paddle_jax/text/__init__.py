"""Text data sets and sequence decoding."""

from .. import _lazy
from .datasets import *

__getattr__ = _lazy.loader(__name__)
