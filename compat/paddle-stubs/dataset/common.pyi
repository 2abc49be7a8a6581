# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.dataset.common import download as download
from paddle_jax.dataset.common import md5file as md5file
from paddle_jax.dataset.common import must_mkdirs as must_mkdirs
def __getattr__(name: str) -> Any: ...
