"""The host executor: runs routines on NumPy, so that a graph seen once costs no compile."""

from . import control, elementwise, indexing, lapack, linear, special, structure, windows
from .interpreter import Interpreter
