# Written by `python -m tests.api.stubs`.
from typing import Any as _Any
Any: _Any
BoxPSDataset: _Any
from paddle.distributed import ColWiseParallel as ColWiseParallel
ContextParallel: _Any
ConvParallel: _Any
CountFilterEntry: _Any
from paddle import DataParallel as DataParallel
from paddle.distributed import DistAttr as DistAttr
from paddle.distributed import DistModel as DistModel
from paddle.distributed import Group as Group
InMemoryDataset: _Any
Iterable: _Any
Iterator: _Any
from paddle.nn import Layer as Layer
from paddle.distributed import LocalLayer as LocalLayer
from paddle.distributed.checkpoint import LocalTensorIndex as LocalTensorIndex
from paddle.distributed.checkpoint import LocalTensorMetadata as LocalTensorMetadata
Mapping: _Any
from paddle.distributed.checkpoint import Metadata as Metadata
Name: _Any
NamedTuple: _Any
from paddle.distributed import P2POp as P2POp
from paddle.distributed import ParallelEnv as ParallelEnv
from paddle.distributed import ParallelMode as ParallelMode
from paddle.distributed import Partial as Partial
Path: _Any
from paddle.distributed import Placement as Placement
PrepareContextParallel: _Any
from paddle.distributed import PrepareLayerInput as PrepareLayerInput
from paddle.distributed import PrepareLayerOutput as PrepareLayerOutput
ProbabilityEntry: _Any
from paddle.distributed import ProcessMesh as ProcessMesh
QueueDataset: _Any
from paddle.distributed import ReduceOp as ReduceOp
from paddle.distributed import ReduceType as ReduceType
from paddle.distributed import Replicate as Replicate
from paddle.distributed import RowWiseParallel as RowWiseParallel
from paddle.distributed import SequenceParallelBegin as SequenceParallelBegin
from paddle.distributed import SequenceParallelDisable as SequenceParallelDisable
from paddle.distributed import SequenceParallelEnable as SequenceParallelEnable
from paddle.distributed import SequenceParallelEnd as SequenceParallelEnd
from paddle.distributed import Shard as Shard
ShardedStateDict: _Any
from paddle.distributed import ShardedWeight as ShardedWeight
from paddle.distributed import ShardingStage1 as ShardingStage1
from paddle.distributed import ShardingStage2 as ShardingStage2
from paddle.distributed import ShardingStage3 as ShardingStage3
ShowClickEntry: _Any
from paddle.distributed import SplitPoint as SplitPoint
from paddle.distributed import Strategy as Strategy
from paddle import Tensor as Tensor
TypeVar: _Any
from paddle.distributed import all_gather as all_gather
from paddle.distributed import all_gather_object as all_gather_object
from paddle.distributed import all_reduce as all_reduce
from paddle.distributed import alltoall as alltoall
from paddle.distributed import alltoall_single as alltoall_single
from paddle.distributed.checkpoint import array_of as array_of
from paddle.distributed.checkpoint import assembled as assembled
from paddle.distributed import barrier as barrier
from paddle.distributed import batch_isend_irecv as batch_isend_irecv
from paddle.distributed import broadcast as broadcast
from paddle.distributed import broadcast_object_list as broadcast_object_list
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
from paddle.distributed.checkpoint import converted as converted
create_nccl_config: _Any
from paddle.distributed.checkpoint import create_sharded_weight_with_new_local as create_sharded_weight_with_new_local
dataclasses: _Any
from paddle.distributed.checkpoint import dedup_key_in_dict as dedup_key_in_dict
from paddle.distributed import destroy_process_group as destroy_process_group
from paddle.distributed import dtensor_from_fn as dtensor_from_fn
from paddle.static.amp import dtype_of as dtype_of
from paddle.distributed.checkpoint import fill as fill
from paddle.distributed.checkpoint import flatten_state_dict as flatten_state_dict
from paddle.distributed.checkpoint import from_host as from_host
from paddle.distributed.checkpoint import full_param as full_param
functools: _Any
from paddle.distributed import gather as gather
from paddle.distributed import get_backend as get_backend
from paddle.distributed import get_group as get_group
from paddle.distributed import get_mesh as get_mesh
from paddle.distributed import get_rank as get_rank
get_rank_to_read_files: _Any
from paddle.distributed import get_world_size as get_world_size
from paddle.distributed import gloo_barrier as gloo_barrier
from paddle.distributed import gloo_init_parallel_env as gloo_init_parallel_env
from paddle.distributed import gloo_release as gloo_release
from paddle.distributed import in_auto_parallel_align_mode as in_auto_parallel_align_mode
from paddle.distributed import init_parallel_env as init_parallel_env
from paddle.distributed import irecv as irecv
from paddle.distributed import is_available as is_available
from paddle.distributed import is_initialized as is_initialized
from paddle.distributed import isend as isend
from paddle.distributed import launch as launch
from paddle.distributed import load_merged_state_dict as load_merged_state_dict
from paddle.distributed import load_state_dict as load_state_dict
from paddle.distributed import local_map as local_map
from paddle.distributed.checkpoint import make_replicated_sharded_weight as make_replicated_sharded_weight
math: _Any
from paddle.distributed.checkpoint import merge_state_dict_metadata as merge_state_dict_metadata
from paddle.distributed import new_group as new_group
np: _Any
os: _Any
from paddle.distributed import parallelize as parallelize
from paddle.distributed.checkpoint import rank_in as rank_in
from paddle.distributed.checkpoint import read_safetensors as read_safetensors
from paddle.distributed import recv as recv
from paddle.distributed import recv_object_list as recv_object_list
from paddle.distributed import reduce as reduce
from paddle.distributed import reduce_scatter as reduce_scatter
from paddle.distributed import reshard as reshard
from paddle.distributed.checkpoint import resolve as resolve
from paddle.distributed import restart_process_group as restart_process_group
from paddle.distributed import save_state_dict as save_state_dict
from paddle.distributed import scatter as scatter
from paddle.distributed import scatter_object_list as scatter_object_list
from paddle.distributed import send as send
from paddle.distributed import send_object_list as send_object_list
from paddle.distributed import set_mesh as set_mesh
from paddle.distributed import shard_dataloader as shard_dataloader
from paddle.distributed import shard_layer as shard_layer
from paddle.distributed import shard_optimizer as shard_optimizer
from paddle.distributed import shard_scaler as shard_scaler
from paddle.distributed import shard_tensor as shard_tensor
from paddle.distributed import shard_weight as shard_weight
from paddle.distributed.checkpoint import sharded_state_dict as sharded_state_dict
from paddle.distributed import shutdown_process_group as shutdown_process_group
from paddle.distributed.checkpoint import size_of as size_of
from paddle.distributed import spawn as spawn
from paddle.distributed import split as split
to_distributed: _Any
from paddle.distributed import to_static as to_static
from paddle.distributed.fleet.base import topology as topology
from paddle.distributed.checkpoint import unflatten_state_dict as unflatten_state_dict
from paddle.distributed import unshard_dtensor as unshard_dtensor
from paddle.distributed.fleet.utils import unsupported as unsupported
from paddle.distributed import wait as wait
warnings: _Any
