# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.base.names import UniqueNameGenerator as UniqueNameGenerator
from paddle_jax._core.base.names import generate as generate
def guard(new_generator: Any = None) -> Any: 'Count afresh inside a `with` block; a string becomes the prefix of every name.'
from paddle_jax.utils.unique_name import switch as switch
def __getattr__(name: str) -> Any: ...
