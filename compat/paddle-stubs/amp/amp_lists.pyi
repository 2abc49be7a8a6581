# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.amp.amp_lists import black_list as black_list
from paddle_jax.amp.amp_lists import white_list as white_list
def __getattr__(name: str) -> Any: ...
