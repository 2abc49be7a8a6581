# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable as _Iterable
from collections.abc import Iterator as _Iterator
from collections.abc import Mapping as _Mapping
from collections.abc import Sequence
from numpy.typing import NDArray
from paddle import Tensor as _Tensor
from paddle.distributed import Group as _Group
from paddle.distributed import ShardedWeight as _ShardedWeight
from paddle.nn import Layer as _Layer
from typing import Any as _Any
from typing import overload
from . import load_state_dict as load_state_dict
from . import metadata as metadata
from . import save_state_dict as save_state_dict
from . import utils as utils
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
class LocalTensorIndex:
    "LocalTensorIndex(tensor_key: 'str', global_offset: 'tuple[int, ...]', is_flattened: 'bool' = False, flattened_range: 'tuple[int, int] | None' = None, replica_id: 'int | None' = None, local_shape: 'tuple[int, ...] | None' = None)"
    global_offset: _Any
    tensor_key: _Any
    def __delattr__(self, name: _Any) -> _Any: ...
    def __eq__(self, other: _Any) -> _Any: ...
    def __hash__(self) -> _Any: ...
    def __init__(self, tensor_key: str, global_offset: Sequence[int], is_flattened: bool = False, flattened_range: Sequence[int] | None = None, replica_id: int | None = None, local_shape: Sequence[int] | None = None) -> None: ...
    def __setattr__(self, name: _Any, value: _Any) -> _Any: ...
    flattened_range: _Any
    is_flattened: _Any
    local_shape: _Any
    replica_id: _Any
class LocalTensorMetadata:
    "LocalTensorMetadata(global_offset: 'tuple[int, ...]', local_shape: 'tuple[int, ...]', dtype: 'str', global_shape: 'tuple[int, ...] | None' = None, is_flattened: 'bool' = False, flattened_range: 'tuple[int, int] | None' = None)"
    dtype: _Any
    global_offset: _Any
    local_shape: _Any
    def __eq__(self, other: _Any) -> _Any: ...
    def __init__(self, global_offset: Sequence[int], local_shape: Sequence[int], dtype: str, global_shape: Sequence[int] | None = None, is_flattened: bool = False, flattened_range: Sequence[int] | None = None) -> None: ...
    flattened_range: _Any
    global_shape: _Any
    is_flattened: _Any
Mapping: _Any
class Metadata:
    "Metadata(state_dict_metadata: 'dict[str, list[LocalTensorMetadata]] | None' = None, storage_metadata: 'dict[LocalTensorIndex, str] | None' = None, flat_mapping: 'dict[str, tuple[str, ...]] | None' = None)"
    def __eq__(self, other: _Any) -> _Any: ...
    def __init__(self, state_dict_metadata: _Mapping[str, Sequence[_Any]] | None = None, storage_metadata: _Mapping[_Any, str] | None = None, flat_mapping: _Mapping[str, Sequence[str]] | None = None) -> None: ...
    flat_mapping: _Any
    state_dict_metadata: _Any
    storage_metadata: _Any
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
def array_of(tensor: _Tensor) -> NDArray[_Any]: 'The elements on the host, without a copy where possible. Never write to them.'
def assembled(weights: _Mapping[_Any, _Any], group: _Any = None) -> tuple[dict[_Any, NDArray[_Any]], dict[_Any, int]]: 'The whole of every weight that any rank has a part of, and how many ranks divide it. All must call it.'
from paddle.distributed import barrier as barrier
from paddle.distributed import batch_isend_irecv as batch_isend_irecv
from paddle.distributed import broadcast as broadcast
from paddle.distributed import broadcast_object_list as broadcast_object_list
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
def converted(state: _Mapping[str, _Any], config: _Mapping[str, _Any], wanted: _Any = None, ranks_before: Callable[..., _Any] = ..., ranks_after: Callable[..., _Any] = ...) -> dict[str, NDArray[_Any]]: 'The `wanted` weights that the statements give or leave; by default, all that no statement used up.\n\nThe two functions say how many ranks divide a weight, on which some layouts depend.'
create_nccl_config: _Any
def create_sharded_weight_with_new_local(new_key: str, new_local_tensor: _Tensor, reference_tensor: _Any) -> _ShardedWeight: "Another tensor that is divided as `reference_tensor` is, such as a weight's momentum."
dataclasses: _Any
def dedup_key_in_dict(global_storage_metadata: _Iterable[_Mapping[_Any, _Any]]) -> dict[_Any, _Any]: 'The dicts as one, with the first value of each key.'
from paddle.distributed import destroy_process_group as destroy_process_group
from paddle.distributed import dtensor_from_fn as dtensor_from_fn
from paddle.static.amp import dtype_of as dtype_of
def fill(state_dict: _Mapping[str, _Any], saved: _Mapping[str, _Any], config: _Mapping[str, _Any] | None, were_whole: bool) -> None: "Give each weight, or this rank's part of it, its converted value. If one does not fit, none changes."
def flatten_state_dict(state_dict: _Mapping[str, _Any]) -> tuple[dict[str, _Any], dict[str, tuple[str, ...]]]: 'The entries under dotted keys, and the path that each of those stands for.'
def from_host(array: _Any) -> _Tensor: 'A tensor around a NumPy result that nobody else will write to; no copy is made.'
def full_param(sharded_state_dict: _Mapping[str, _Any], aoa_config: _Mapping[str, _Any] | None = None, h_group: _Any = None, v_group: _Any = None, process_group: _Any = None, num_splits: int = 1, shard_idx: int = 0, memory_growth_threshold: int | None = None) -> _Iterator[tuple[str, _Tensor]]: 'The converted weights of the whole model in the order of their names, or one of `num_splits` runs of them.\n\nAll ranks of `process_group` must call it, and each gets them all.'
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
from paddle.distributed import local_map as local_map
def make_replicated_sharded_weight(key: str, tensor: _Tensor) -> _ShardedWeight: ...
math: _Any
def merge_state_dict_metadata(global_state_dict_metadata: _Iterable[_Mapping[str, _Any] | None]) -> dict[str, list[_Any]]: 'For each key, the distinct records that the ranks have.'
from paddle.distributed import new_group as new_group
np: _Any
os: _Any
from paddle.distributed import parallelize as parallelize
def rank_in(group: _Any) -> int: ...
def read_safetensors(folder: _Any) -> dict[str, _Tensor]: 'The tensors of all such files in `folder`.'
from paddle.distributed import recv as recv
from paddle.distributed import recv_object_list as recv_object_list
from paddle.distributed import reduce as reduce
from paddle.distributed import reduce_scatter as reduce_scatter
from paddle.distributed import reshard as reshard
def resolve(group: _Any) -> _Group: '`group`, or for None the whole job.'
from paddle.distributed import restart_process_group as restart_process_group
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
def sharded_state_dict(layer: _Layer, prefix: str) -> dict[str, _ShardedWeight]: ...
from paddle.distributed import shutdown_process_group as shutdown_process_group
def size_of(group: _Any) -> int: ...
from paddle.distributed import spawn as spawn
from paddle.distributed import split as split
to_distributed: _Any
from paddle.distributed import to_static as to_static
from paddle.distributed.fleet.base import topology as topology
def unflatten_state_dict(flat_state_dict: _Mapping[str, _Any], mapping: _Mapping[str, Sequence[str]]) -> _Any: ...
from paddle.distributed import unshard_dtensor as unshard_dtensor
from paddle.distributed.fleet.utils import unsupported as unsupported
from paddle.distributed import wait as wait
warnings: _Any
