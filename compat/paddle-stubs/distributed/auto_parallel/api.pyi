# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle import in_dynamic_mode
from paddle.distributed import shard_tensor as _shard_tensor
from paddle.distributed.auto_parallel import strategy
from paddle.nn import Parameter
from typing import Any
from paddle.distributed import DistAttr as DistAttr
from paddle.distributed import DistModel as DistModel
from paddle.io import DistributedBatchSampler as DistributedBatchSampler
Engine: Any
from paddle.optimizer import Optimizer as Optimizer
from paddle.amp import OptimizerState as OptimizerState
from paddle.distributed import ProcessMesh as ProcessMesh
from paddle.autograd import PyLayer as PyLayer
from paddle.distributed.auto_parallel import ShardDataloader as ShardDataloader
from paddle.distributed import ShardingStage1 as ShardingStage1
from paddle.distributed import ShardingStage2 as ShardingStage2
from paddle.distributed import ShardingStage3 as ShardingStage3
from paddle.distributed import Strategy as Strategy
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_cal_local_shape: Any
from paddle.amp.auto_cast import amp_global_state as amp_global_state
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.distributed import dtensor_from_fn as dtensor_from_fn
from paddle.distributed.auto_parallel import dtensor_from_local as dtensor_from_local
from paddle.distributed.auto_parallel import dtensor_to_local as dtensor_to_local
from paddle.distributed import fleet as fleet
from paddle.distributed import in_auto_parallel_align_mode as in_auto_parallel_align_mode
from paddle.framework import in_pir_mode as in_pir_mode
moe_global_mesh_tensor: Any
moe_sub_mesh_tensors: Any
from paddle import nn as nn
paddle: Any
from paddle import pir as pir
from paddle.distributed import reshard as reshard
from paddle.distributed import shard_dataloader as shard_dataloader
from paddle.distributed import shard_layer as shard_layer
from paddle.distributed import shard_optimizer as shard_optimizer
from paddle.distributed import shard_scaler as shard_scaler
from paddle.distributed import shard_tensor as shard_tensor
from paddle.distributed.auto_parallel import split_mesh as split_mesh
from paddle.distributed import to_static as to_static
from paddle.base import unique_name as unique_name
from paddle.distributed import unshard_dtensor as unshard_dtensor
from paddle.framework import use_pir_api as use_pir_api
EagerParamBase = Parameter
auto_strategy = strategy
dist = distributed
in_dygraph_mode = in_dynamic_mode
shard_tensor_static = _shard_tensor
