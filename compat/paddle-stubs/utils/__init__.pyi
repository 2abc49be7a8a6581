# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import dlpack as dlpack
from . import download as download
from . import unique_name as unique_name
from paddle_jax.utils._versions import deprecated as deprecated
from paddle_jax.utils._nests import flatten as flatten
from paddle_jax.utils._nests import map_structure as map_structure
from paddle_jax.utils._nests import pack_sequence_as as pack_sequence_as
from paddle_jax.utils._versions import require_version as require_version
from paddle_jax.utils._versions import run_check as run_check
from paddle_jax.utils._imports import try_import as try_import
def __getattr__(name: str) -> Any: ...
