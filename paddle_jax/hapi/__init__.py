"""The high-level API: `Model`, `summary` and `flops`."""

from . import callbacks
from ._flops import flops
from ._model import Model
from ._summary import summary

__all__ = ["Model", "flops", "summary"]
