# Written by `python -m tests.api.stubs`.
from paddle.distributed.fleet.meta_parallel import MetaParallelBase as MetaParallelBase
from paddle import nn as nn
