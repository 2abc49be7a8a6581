# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.quant.functional_layers import FloatFunctionalLayer as FloatFunctionalLayer
add: Any
concat: Any
divide: Any
flatten: Any
matmul: Any
multiply: Any
reshape: Any
subtract: Any
transpose: Any
def __getattr__(name: str) -> Any: ...
