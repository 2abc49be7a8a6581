# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def finfo(dtype: Any) -> Any: 'The limits of a floating-point dtype, or of the parts of a complex one. `type` is an alias of `dtype`.'
from paddle_jax.ops.limits import iinfo as iinfo
def __getattr__(name: str) -> Any: ...
