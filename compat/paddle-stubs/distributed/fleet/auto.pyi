# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distributed import ColWiseParallel as ColWiseParallel
ContextParallel: Any
ConvParallel: Any
from paddle.distributed import DistAttr as DistAttr
from paddle.distributed import DistModel as DistModel
from paddle.distributed import LocalLayer as LocalLayer
from paddle.distributed import Partial as Partial
from paddle.distributed import Placement as Placement
PrepareContextParallel: Any
from paddle.distributed import PrepareLayerInput as PrepareLayerInput
from paddle.distributed import PrepareLayerOutput as PrepareLayerOutput
from paddle.distributed import ProcessMesh as ProcessMesh
from paddle.distributed import ReduceType as ReduceType
from paddle.distributed import Replicate as Replicate
from paddle.distributed import RowWiseParallel as RowWiseParallel
from paddle.distributed import SequenceParallelBegin as SequenceParallelBegin
from paddle.distributed import SequenceParallelDisable as SequenceParallelDisable
from paddle.distributed import SequenceParallelEnable as SequenceParallelEnable
from paddle.distributed import SequenceParallelEnd as SequenceParallelEnd
from paddle.distributed import Shard as Shard
from paddle.distributed.auto_parallel import ShardDataloader as ShardDataloader
from paddle.distributed import ShardingStage1 as ShardingStage1
from paddle.distributed import ShardingStage2 as ShardingStage2
from paddle.distributed import ShardingStage3 as ShardingStage3
from paddle.distributed import SplitPoint as SplitPoint
from paddle.distributed import Strategy as Strategy
from paddle.distributed.auto_parallel import create_mesh as create_mesh
from paddle.distributed import dtensor_from_fn as dtensor_from_fn
from paddle.distributed.auto_parallel import dtensor_from_local as dtensor_from_local
from paddle.distributed.auto_parallel import dtensor_to_local as dtensor_to_local
from paddle.distributed import get_mesh as get_mesh
from paddle.distributed import load_merged_state_dict as load_merged_state_dict
from paddle.distributed import load_state_dict as load_state_dict
from paddle.distributed import local_map as local_map
from paddle.distributed import parallelize as parallelize
from paddle.distributed.auto_parallel import recompute as recompute
from paddle.distributed import reshard as reshard
from paddle.distributed import save_state_dict as save_state_dict
from paddle.distributed import set_mesh as set_mesh
from paddle.distributed import shard_dataloader as shard_dataloader
from paddle.distributed import shard_layer as shard_layer
from paddle.distributed import shard_optimizer as shard_optimizer
from paddle.distributed import shard_scaler as shard_scaler
from paddle.distributed import shard_tensor as shard_tensor
from paddle.distributed.auto_parallel import split_mesh as split_mesh
to_distributed: Any
from paddle.distributed import to_static as to_static
from paddle.distributed import unshard_dtensor as unshard_dtensor
