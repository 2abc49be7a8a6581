# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distributed.auto_parallel._plans import ColWiseParallel as ColWiseParallel
from paddle_jax.distributed.auto_parallel._placements import DistAttr as DistAttr
from paddle_jax.distributed.auto_parallel._model import DistModel as DistModel
from paddle_jax.distributed.auto_parallel._local import LocalLayer as LocalLayer
from paddle_jax.distributed.auto_parallel._placements import Partial as Partial
from paddle_jax.distributed.auto_parallel._placements import Placement as Placement
from paddle_jax.distributed.auto_parallel._plans import PrepareLayerInput as PrepareLayerInput
from paddle_jax.distributed.auto_parallel._plans import PrepareLayerOutput as PrepareLayerOutput
from paddle_jax.distributed.auto_parallel._mesh import ProcessMesh as ProcessMesh
ReduceType: Any
from paddle_jax.distributed.auto_parallel._placements import Replicate as Replicate
from paddle_jax.distributed.auto_parallel._plans import RowWiseParallel as RowWiseParallel
from paddle_jax.distributed.auto_parallel._plans import SequenceParallelBegin as SequenceParallelBegin
from paddle_jax.distributed.auto_parallel._plans import SequenceParallelDisable as SequenceParallelDisable
from paddle_jax.distributed.auto_parallel._plans import SequenceParallelEnable as SequenceParallelEnable
from paddle_jax.distributed.auto_parallel._plans import SequenceParallelEnd as SequenceParallelEnd
from paddle_jax.distributed.auto_parallel._placements import Shard as Shard
from paddle_jax.distributed.auto_parallel._training import ShardDataloader as ShardDataloader
from paddle_jax.distributed.auto_parallel._training import ShardingStage1 as ShardingStage1
from paddle_jax.distributed.auto_parallel._training import ShardingStage2 as ShardingStage2
from paddle_jax.distributed.auto_parallel._training import ShardingStage3 as ShardingStage3
from paddle_jax.distributed.auto_parallel._parallelize import SplitPoint as SplitPoint
from paddle_jax.distributed.auto_parallel._model import Strategy as Strategy
from paddle_jax.distributed.auto_parallel._mesh import create_mesh as create_mesh
from paddle_jax.distributed.auto_parallel._tensors import dtensor_from_fn as dtensor_from_fn
from paddle_jax.distributed.auto_parallel._local import dtensor_from_local as dtensor_from_local
from paddle_jax.distributed.auto_parallel._local import dtensor_to_local as dtensor_to_local
from paddle_jax.distributed.auto_parallel._mesh import get_mesh as get_mesh
from paddle_jax.distributed.auto_parallel._checkpoints import load_merged_state_dict as load_merged_state_dict
from paddle_jax.distributed.auto_parallel._checkpoints import load_state_dict as load_state_dict
from paddle_jax.distributed.auto_parallel._local import local_map as local_map
from paddle_jax.distributed.auto_parallel._parallelize import parallelize as parallelize
from paddle_jax.distributed.auto_parallel._tensors import reshard as reshard
from paddle_jax.distributed.auto_parallel._checkpoints import save_state_dict as save_state_dict
from paddle_jax.distributed.auto_parallel._mesh import set_mesh as set_mesh
from paddle_jax.distributed.auto_parallel._training import shard_dataloader as shard_dataloader
from paddle_jax.distributed.auto_parallel._training import shard_layer as shard_layer
from paddle_jax.distributed.auto_parallel._training import shard_optimizer as shard_optimizer
from paddle_jax.distributed.auto_parallel._training import shard_scaler as shard_scaler
from paddle_jax.distributed.auto_parallel._tensors import shard_tensor as shard_tensor
from paddle_jax.distributed.auto_parallel._mesh import split_mesh as split_mesh
from paddle_jax.distributed.auto_parallel._model import to_static as to_static
from paddle_jax.distributed.auto_parallel._tensors import unshard_dtensor as unshard_dtensor
def __getattr__(name: str) -> Any: ...
