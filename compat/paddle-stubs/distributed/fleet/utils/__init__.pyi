# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import fs as fs
from . import hybrid_parallel_util as hybrid_parallel_util
from . import log_util as log_util
from . import mix_precision_utils as mix_precision_utils
from . import sequence_parallel_utils as sequence_parallel_utils
from . import timer_helper as timer_helper
from paddle_jax.distributed.fleet.utils.fs import LocalFS as LocalFS
from paddle_jax.distributed.fleet.recompute import recompute as recompute
from paddle_jax._unsupported import unsupported as unsupported
def __getattr__(name: str) -> Any: ...
