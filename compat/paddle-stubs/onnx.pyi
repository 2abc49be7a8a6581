# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.onnx._export import export as export
from paddle_jax.onnx._export import program_to_onnx as program_to_onnx
def __getattr__(name: str) -> Any: ...
