# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def gather_tree(ids: Tensor, parents: Tensor, *, out: Any = None) -> Tensor: "Each final beam's ids, found by following `parents` back in time. Both are `[time, batch, beam]`."
def __getattr__(name: str) -> Any: ...
