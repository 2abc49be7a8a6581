"""Text data sets and sequence decoding."""

from .. import _lazy
from ._viterbi import ViterbiDecoder, viterbi_decode
from .datasets import *

__getattr__ = _lazy.loader(__name__)
