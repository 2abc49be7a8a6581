# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.hub import help as help
from paddle_jax.hub import list as list
from paddle_jax.hub import load as load
from paddle_jax.hub import load_state_dict_from_url as load_state_dict_from_url
def __getattr__(name: str) -> Any: ...
