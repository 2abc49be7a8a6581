# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.interop._arrays import from_jax as from_jax
from paddle_jax.interop._from_nnx import from_nnx as from_nnx
from paddle_jax.interop._jax_op import jax_op as jax_op
from paddle_jax.interop._pure import split as split
from paddle_jax.interop._arrays import to_jax as to_jax
from paddle_jax.interop._to_nnx import to_nnx as to_nnx
from paddle_jax.interop._update import update as update
def __getattr__(name: str) -> Any: ...
