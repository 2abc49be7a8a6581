# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import ColumnParallelLinear as ColumnParallelLinear
from paddle.distributed.fleet.meta_parallel import ParallelCrossEntropy as ParallelCrossEntropy
from paddle.distributed.fleet.meta_parallel import RowParallelLinear as RowParallelLinear
from paddle.distributed.fleet.meta_parallel import VocabParallelEmbedding as VocabParallelEmbedding
