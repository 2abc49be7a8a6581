# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from . import mp_layers as mp_layers
from . import mp_ops as mp_ops
from . import random as random
from paddle.distributed.fleet.meta_parallel import ColumnParallelLinear as ColumnParallelLinear
from paddle.distributed.fleet.meta_parallel import ParallelCrossEntropy as ParallelCrossEntropy
from paddle.distributed.fleet.meta_parallel import RNGStatesTracker as RNGStatesTracker
from paddle.distributed.fleet.meta_parallel import RowParallelLinear as RowParallelLinear
from paddle.distributed.fleet.meta_parallel import VocabParallelEmbedding as VocabParallelEmbedding
def dropout(x: Tensor, p: float = 0.5, axis: Any = None, rng_name: str | None = None, training: bool = True, mode: str = 'upscale_in_train', name: str | None = None) -> Tensor: '`functional.dropout` that draws from the stream `rng_name`, if one is given.'
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
from paddle.distributed.fleet.meta_parallel import model_parallel_random_seed as model_parallel_random_seed
