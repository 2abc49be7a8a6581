"""Export to ONNX. It needs the `onnx` extra."""

from .. import _lazy
from ._export import export, program_to_onnx

__all__ = ["export"]
__getattr__ = _lazy.loader(__name__)
