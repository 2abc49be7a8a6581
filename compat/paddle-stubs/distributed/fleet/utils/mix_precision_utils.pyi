# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.fleet.utils.mix_precision_utils import MixPrecisionLayer as MixPrecisionLayer
from paddle_jax.distributed.fleet.utils.mix_precision_utils import MixPrecisionOptimizer as MixPrecisionOptimizer
from paddle_jax.distributed.fleet._optimizers import distributed_scaler as _MixPrecisionScaler
MixPrecisionScaler = _MixPrecisionScaler
def __getattr__(name: str) -> Any: ...
