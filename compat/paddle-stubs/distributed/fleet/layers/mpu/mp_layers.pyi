# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.base import topology
from paddle.nn import functional
from typing import Any
from paddle.distributed.fleet.meta_parallel import ColumnParallelLinear as ColumnParallelLinear
from paddle.distributed.fleet.meta_parallel import ParallelCrossEntropy as ParallelCrossEntropy
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed import ReduceOp as ReduceOp
from paddle.distributed.fleet.meta_parallel import RowParallelLinear as RowParallelLinear
from paddle.distributed.fleet.meta_parallel import VocabParallelEmbedding as VocabParallelEmbedding
_get_reduce_op: Any
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
from paddle.base import core as core
from paddle.distributed import fleet as fleet
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
logger: Any
from paddle.distributed.fleet.layers.mpu import mp_ops as mp_ops
paddle: Any
F = functional
tp = topology
