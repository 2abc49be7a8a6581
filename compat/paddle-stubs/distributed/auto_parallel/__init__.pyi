# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterator
from collections.abc import Sequence
from paddle import Tensor
from paddle.distributed import ProcessMesh as _ProcessMesh
from typing import Any
from typing import overload
from . import _utils as _utils
from . import api as api
from . import high_level_api as high_level_api
from . import interface as interface
from . import intermediate as intermediate
from . import local_layer as local_layer
from . import moe_utils as moe_utils
from . import placement_type as placement_type
from . import process_mesh as process_mesh
from . import ring_attention as ring_attention
from . import static as static
from . import strategy as strategy
from paddle.distributed import ColWiseParallel as ColWiseParallel
ContextParallel: Any
ConvParallel: Any
from paddle.distributed import DistAttr as DistAttr
from paddle.distributed import DistModel as DistModel
Engine: Any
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
class ShardDataloader:
    'A loader whose batches are dist tensors. Their global value is the batch that the plain loader gives.'
    batch_sampler: Any
    def __call__(self) -> Iterator[Any]: ...
    def __init__(self, dataloader: Any, meshes: Any, input_keys: Sequence[str] | None = None, shard_dims: Sequence[str | int | None] | str | int | None = None, is_dataset_splitted: bool = False, dense_tensor_idx: Sequence[Sequence[int]] | None = None) -> None: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...
from paddle.distributed import ShardingStage1 as ShardingStage1
from paddle.distributed import ShardingStage2 as ShardingStage2
from paddle.distributed import ShardingStage3 as ShardingStage3
from paddle.distributed import SplitPoint as SplitPoint
from paddle.distributed import Strategy as Strategy
def create_mesh(mesh_dims: Sequence[Sequence]) -> _ProcessMesh: 'Set the global mesh from (name, size) pairs.'
from paddle.distributed import dtensor_from_fn as dtensor_from_fn
def dtensor_from_local(local_tensor: Tensor, mesh: Any, placements: Sequence[Any]) -> Tensor: 'The dist tensor of which each rank holds its `local_tensor`. The last parts may be shorter.'
def dtensor_to_local(dist_tensor: Tensor, mesh: Any = None, placements: Sequence[Any] | None = None) -> Tensor: "This rank's part. `placements` says how the ranks' gradients make up the whole one."
from paddle.distributed import get_mesh as get_mesh
from paddle.distributed import load_merged_state_dict as load_merged_state_dict
from paddle.distributed import load_state_dict as load_state_dict
from paddle.distributed import local_map as local_map
from paddle.distributed import parallelize as parallelize
def recompute(op: Callable[..., Any]) -> Callable[..., Any]: '`op`, recomputed during backward.'
from paddle.distributed import reshard as reshard
from paddle.distributed import save_state_dict as save_state_dict
from paddle.distributed import set_mesh as set_mesh
from paddle.distributed import shard_dataloader as shard_dataloader
from paddle.distributed import shard_layer as shard_layer
shard_op: Any
from paddle.distributed import shard_optimizer as shard_optimizer
from paddle.distributed import shard_scaler as shard_scaler
from paddle.distributed import shard_tensor as shard_tensor
def split_mesh(global_mesh: Any, sub_mesh_dim: int) -> list[_ProcessMesh]: 'The slices of a mesh along one dimension, which each keep with a size of 1.'
to_distributed: Any
from paddle.distributed import to_static as to_static
from paddle.distributed import unshard_dtensor as unshard_dtensor
