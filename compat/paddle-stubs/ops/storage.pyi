# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.ops.storage import MmapStorage as MmapStorage
from paddle_jax.ops.storage import VarType as _VarType
pstring: _VarType
raw: _VarType
def __getattr__(name: str) -> Any: ...
