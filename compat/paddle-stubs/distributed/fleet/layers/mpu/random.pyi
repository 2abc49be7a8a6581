# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.fft import LayerHelper as LayerHelper
MODEL_PARALLEL_RNG: str
from paddle.distributed.fleet.meta_parallel import RNGStatesTracker as RNGStatesTracker
from paddle.static import Variable as Variable
from paddle import _legacy_C_ops as _legacy_C_ops
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.base import core as core
from paddle.distributed.fleet.layers.mpu import dropout as dropout
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.distributed.fleet.meta_parallel import model_parallel_random_seed as model_parallel_random_seed
paddle: Any
