# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.utils.download import get_path_from_url as get_path_from_url
from paddle_jax.utils.download import get_weights_path_from_url as get_weights_path_from_url
from paddle_jax.utils._transfer import is_url as is_url
def __getattr__(name: str) -> Any: ...
