# Written by `python -m tests.api.stubs`.
from paddle.onnx import export as export
from paddle.utils import try_import as try_import
