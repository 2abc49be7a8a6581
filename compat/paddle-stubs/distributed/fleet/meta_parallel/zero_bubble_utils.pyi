# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.distributed.fleet.meta_parallel.dualpipev import EventStore as EventStore
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed.fleet.meta_parallel.dualpipev import WeightGradStore as WeightGradStore
from paddle import nn as nn
paddle: Any
F = functional
