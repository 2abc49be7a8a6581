"""Collectives and transfers. `src`, `dst` and `peer` are global ranks, also within a group."""

from ... import _lazy
from .._exchange import ReduceOp
from . import stream
from ._collectives import *
from ._objects import *
from ._transfers import *

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
