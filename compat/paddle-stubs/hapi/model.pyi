# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle.static import InputSpec
from typing import Any
from paddle.io import DataLoader as DataLoader
from paddle.io import Dataset as Dataset
from paddle.io import DistributedBatchSampler as DistributedBatchSampler
from paddle.callbacks import EarlyStopping as EarlyStopping
from paddle.metric import Metric as Metric
from paddle import Model as Model
from paddle.static import Variable as Variable
_all_gather: Any
_get_device: Any
from paddle import base as base
from paddle.base import core as core
from paddle.distributed import fleet as fleet
from paddle.static import global_scope as global_scope
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import no_grad as no_grad
paddle: Any
from paddle.distributed.fleet.base import role_maker as role_maker
from paddle import summary as summary
Input = InputSpec
dist = distributed
