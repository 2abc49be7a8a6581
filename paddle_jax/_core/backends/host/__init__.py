"""The host executor: runs routines on NumPy, so that a graph seen once costs no compile."""

from . import control, convolution, elementwise, indexing, lapack, linear, pooling, special, structure, windows
from .chains import BLOCK, in_blocks
from .elementwise import where
from .interpreter import Interpreter
from .special import erf
