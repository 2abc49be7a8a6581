# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet.utils.fs import FSFileExistsError as FSFileExistsError
from paddle_jax.distributed.fleet.utils.fs import FSFileNotExistsError as FSFileNotExistsError
from paddle_jax.distributed.fleet.utils.fs import LocalFS as LocalFS
def __getattr__(name: str) -> Any: ...
