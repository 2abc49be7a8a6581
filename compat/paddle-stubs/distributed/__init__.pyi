# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Iterable
from collections.abc import Mapping
from collections.abc import Sequence
from enum import Enum
from numpy.typing import NDArray
from paddle import Tensor
from paddle._unnamed import MultiprocessContext
from paddle.distributed.auto_parallel import ShardDataloader
from paddle.nn import Layer
from typing import Any
from typing import overload
from . import auto_parallel as auto_parallel
from . import checkpoint as checkpoint
from . import collective as collective
from . import communication as communication
from . import entry_attr as entry_attr
from . import fleet as fleet
from . import flex_checkpoint as flex_checkpoint
from . import fsdp as fsdp
from . import io as io
from . import parallel as parallel
from . import parallel_helper as parallel_helper
from . import parallel_with_gloo as parallel_with_gloo
from . import passes as passes
from . import ps as ps
from . import rpc as rpc
from . import sharding as sharding
BoxPSDataset: Any
class ColWiseParallel:
    "Splits a weight's columns and the bias. With `gather_output`, every rank gets the whole output."
    gather_output: Any
    def __init__(self, gather_output: bool = False) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
ContextParallel: Any
ConvParallel: Any
CountFilterEntry: Any
from paddle import DataParallel as DataParallel
class DistAttr:
    'The older way to say how a tensor lies: for each of its axes, the name of a mesh dimension or None.'
    dims_mapping: Any
    process_mesh: Any
    sharding_specs: Any
    def __init__(self, mesh: Any, sharding_specs: Sequence[str | None]) -> None: ...
class DistModel:
    "Call it with a batch's inputs and then its labels. It trains, evaluates or predicts, by its mode.\n\nEvery rank makes the same calls, so each step is one fused program. Results come back as NumPy arrays."
    _layer: Any
    _loss: Any
    _mode: Any
    _optimizer: Any
    _scaler: Any
    _strategy: Any
    def __call__(self, *args: Any) -> Any: ...
    def __init__(self, layer: Layer, loader: Any = None, loss: Callable[..., Any] | None = None, optimizer: Any = None, strategy: Any = None, metrics: Any = None, input_spec: Any = None) -> None: ...
    def eval(self) -> None: ...
    def predict(self) -> None: ...
    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None: ...
    def state_dict(self, mode: str = 'all', split_fusion: bool = True) -> dict[str, Tensor]: 'The model\'s tensors ("param"), the optimizer\'s ("opt"), or "all".'
    def train(self) -> None: ...
class Group:
    "Some of the job's ranks. `rank` is this process's position among them, or -1."
    id: Any
    name: Any
    rank: Any
    ranks: Any
    def __init__(self, rank_in_group: int, id: int, ranks: Sequence[int], pg: Any = None, name: str | None = None) -> None: ...
    @property
    def backend(self) -> str: ...
    def get_global_rank(self, rank: int) -> int: 'The global rank at the position `rank`; -1 if this process is no member.'
    def get_group_rank(self, rank: int) -> int: 'The position of the global `rank`; -1 if this process is no member.'
    def is_member(self) -> bool: ...
    @property
    def nranks(self) -> int: ...
    process_group: Any
    @property
    def world_size(self) -> int: ...
InMemoryDataset: Any
class LocalLayer(Layer):
    "A layer whose `forward` sees each rank's parts. Its outputs become dist tensors as `out_dist_attrs` says."
    grad_dist_attrs: Any
    out_dist_attrs: Any
    def __call__(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def __init__(self, out_dist_attrs: Sequence[Sequence], grad_dist_attrs: Sequence[Sequence | None]) -> None: ...
class P2POp:
    'One transfer for `batch_isend_irecv`; `op` is `isend` or `irecv`.'
    group: Any
    op: Any
    peer: Any
    tensor: Any
    def __init__(self, op: Callable[..., Any], tensor: Tensor, peer: int, group: Any = None) -> None: ...
class ParallelEnv:
    "The launcher's variables. As in Paddle, `local_rank` is another name for the global `rank`.\n\nIt has `rank`, `world_size`, `device_id`, `current_endpoint` and `trainer_endpoints`.\n\nExample:\n    >>> env = paddle.distributed.ParallelEnv()\n    >>> env.rank, env.world_size\n    (0, 1)"
    current_endpoint: Any
    dev_id: Any
    device_id: Any
    device_type: Any
    local_rank: Any
    nranks: Any
    nrings: Any
    pg_timeout: Any
    rank: Any
    trainer_endpoints: Any
    world_size: Any
    def __init__(self) -> None: ...
class ParallelMode:
    ...
    DATA_PARALLEL: Any
    PIPELINE_PARALLEL: Any
    SEGMENT_PARALLEL: Any
    SHARDING_PARALLEL: Any
    TENSOR_PARALLEL: Any
class Partial(Placement):
    'The tensor is the reduction, by default the sum, of what the ranks hold.'
    _reduce_type: Any
    def __eq__(self, other: Any) -> bool: ...
    def __hash__(self) -> int: ...
    def __init__(self, reduce_type: Any = ...) -> None: ...
    def reduce_type(self) -> ReduceType: ...
class Placement:
    'The base of `Shard`, `Replicate` and `Partial`.'
    def is_partial(self) -> bool: ...
    def is_replicated(self) -> bool: ...
    def is_shard(self, dim: int | None = None) -> bool: ...
PrepareContextParallel: Any
class PrepareLayerInput:
    'Registers `fn(mesh)` as a forward pre-hook.'
    fn: Any
    def __init__(self, fn: Callable[..., Any] | None = None) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class PrepareLayerOutput:
    'Registers `fn(mesh)` as a forward post-hook.'
    fn: Any
    def __init__(self, fn: Callable[..., Any] | None = None) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
ProbabilityEntry: Any
class ProcessMesh:
    'Ranks arranged in a grid with named dimensions. In a single process, rank `i` is its `i`-th device.'
    def __eq__(self, other: Any) -> bool: ...
    def __getitem__(self, index: Any) -> Any: ...
    def __hash__(self) -> int: ...
    def __init__(self, mesh: Any = None, dim_names: Sequence[str] | None = None, shape: Sequence[int] | None = None, process_ids: Iterable[Any] | None = None) -> None: ...
    _axis: Any
    def contains(self, process_id: int) -> bool: ...
    @property
    def dim_names(self) -> list[str]: ...
    def dim_size(self, dim: str | int | None) -> int: ...
    def empty(self) -> bool: ...
    def get_dim_size(self, dim: str | int | None) -> int: ...
    def get_group(self, dim_name: str | None = None) -> Any: "This rank's group along `dim_name`, for collectives. Every rank must ask."
    def get_mesh_with_dim(self, dim_name: str, index: Any = None) -> ProcessMesh: 'The mesh with `dim_name` first, or its slice at `index` of that dimension.'
    def get_rank_by_dim_and_process_id(self, dim: str | int | None, process_id: int) -> int: "A rank's position along one dimension, or -1 if it is not in the mesh."
    def get_submesh_with_dim(self, dim_name: str) -> ProcessMesh: 'The line along `dim_name` on which this rank lies.'
    @property
    def mesh(self) -> NDArray[Any]: ...
    @property
    def ndim(self) -> int: ...
    @property
    def process_ids(self) -> list[int]: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def size(self) -> int: ...
QueueDataset: Any
class ReduceOp:
    "How a reduction combines the ranks' values. On booleans SUM and MAX mean any, MIN and PROD all."
    AVG: Any
    MAX: Any
    MIN: Any
    PROD: Any
    SUM: Any
class ReduceType(Enum):
    ...
    kRedSum = ...
    kRedMax = ...
    kRedMin = ...
    kRedProd = ...
    kRedAvg = ...
    kRedAny = ...
    kRedAll = ...
class Replicate(Placement):
    'Each rank holds the whole.'
    def __delattr__(self, name: Any) -> Any: ...
    def __eq__(self, other: Any) -> Any: ...
    def __hash__(self) -> Any: ...
    def __init__(self) -> None: ...
    def __setattr__(self, name: Any, value: Any) -> Any: ...
class RowWiseParallel:
    "Splits a weight's rows. Unless `is_input_parallel`, the input's last axis is split first."
    is_input_parallel: Any
    def __init__(self, is_input_parallel: bool = True) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class SequenceParallelBegin:
    "The stretch starts at this layer's output, which with `need_transpose` is [batch, sequence, ...]."
    need_transpose: Any
    def __init__(self, need_transpose: bool = True) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class SequenceParallelDisable:
    'This layer is a gap in the stretch.'
    need_transpose: Any
    def __init__(self, need_transpose: bool = True) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class SequenceParallelEnable:
    'This layer alone is such a stretch.'
    need_transpose: Any
    def __init__(self) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class SequenceParallelEnd:
    "The stretch ends at this layer's input."
    need_transpose: Any
    def __init__(self, need_transpose: bool = True) -> None: ...
    def apply(self, layer: Layer, process_mesh: Any, shard_param_list: Sequence[str] = ...) -> None: ...
class Shard(Placement):
    "Each rank holds a slice along the tensor's axis `dim`."
    dim: Any
    def __delattr__(self, name: Any) -> Any: ...
    def __eq__(self, other: Any) -> Any: ...
    def __hash__(self) -> Any: ...
    def __init__(self, dim: int) -> None: ...
    def __setattr__(self, name: Any, value: Any) -> Any: ...
    def get_dim(self) -> int: ...
ShardedStateDict: Any
class ShardedWeight:
    "ShardedWeight(key: 'str', local_tensor: 'Tensor', local_shape: 'tuple[int, ...]', global_shape: 'tuple[int, ...]', global_offset: 'tuple[int, ...]', is_flattened: 'bool' = False, flattened_range: 'slice | None' = None)"
    global_offset: Any
    global_shape: Any
    key: Any
    local_shape: Any
    local_tensor: Any
    def __init__(self, key: str, local_tensor: Tensor, local_shape: Sequence[int], global_shape: Sequence[int], global_offset: Sequence[int], is_flattened: bool = False, flattened_range: Any = None) -> None: ...
    flattened_range: Any
    is_flattened: Any
class ShardingStage1:
    "Splits an optimizer's state along one dimension of the mesh."
    _dim: Any
    def __call__(self, key: str, param: Tensor, tensor: Tensor) -> Tensor: ...
    def __init__(self, sharding_mesh_dim: Any = 0, mesh: Any = None) -> None: ...
    def shard_master_weight(self, param: Tensor, master_weight: Tensor) -> Tensor: ...
class ShardingStage2(ShardingStage1):
    'Splits the gradients too.'
    def __init__(self, sharding_mesh_dim: Any = 0, mesh: Any = None) -> None: ...
class ShardingStage3(ShardingStage2):
    'Splits the parameters too. XLA gathers each where it is used.'
    def __init__(self, sharding_mesh_dim: Any = 0, mesh: Any = None) -> None: ...
ShowClickEntry: Any
class SplitPoint(Enum):
    'On which side of a layer a pipeline stage ends.'
    BEGINNING = ...
    END = ...
class Strategy:
    'How `to_static` trains: `sharding`, `gradient_merge`, `pipeline` and `amp`, each with its `enable`.'
    amp: Any
    full_graph: Any
    fused_passes: Any
    gradient_merge: Any
    pipeline: Any
    sharding: Any
    def __init__(self, config: Mapping[str, Any] | None = None) -> None: ...
    def from_dict(self, config: Mapping[str, Any]) -> None: ...
    def get(self, key: str, default: Any = None) -> Any: ...
    def to_dict(self) -> dict[str, Any]: ...
def all_gather(tensor_list: Sequence[Tensor], tensor: Tensor, group: Any = None, sync_op: bool = True) -> Any: "Fill `tensor_list` with every rank's `tensor`.\n\nArgs:\n    tensor_list: An empty list, which gets one tensor per rank, in their order.\n    tensor: Of one shape and dtype on all ranks.\n    group: The ranks that take part, each of which must make the call; by default all.\n    sync_op: With False, call `wait()` on the returned task before using the result.\n\nExample:\n    >>> parts = []\n    >>> task = paddle.distributed.all_gather(parts, paddle.to_tensor([1, 2]))\n    >>> [part.tolist() for part in parts]  # in a job of one rank\n    [[1, 2]]"
def all_gather_object(object_list: Sequence[Any], obj: Any, group: Any = None) -> None: "Append every rank's `obj` to `object_list`."
def all_reduce(tensor: Tensor, op: int = 0, group: Any = None, sync_op: bool = True) -> Any: 'Replace `tensor` by its reduction over the ranks.\n\nArgs:\n    tensor: Of one shape and dtype on all ranks.\n    op: `ReduceOp.SUM`, `MAX`, `MIN`, `PROD` or `AVG`.\n    group: The ranks that take part, each of which must make the call; by default all.\n    sync_op: With False, call `wait()` on the returned task before using the result.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> task = paddle.distributed.all_reduce(x)\n    >>> x.tolist()  # in a job of one rank\n    [1, 2]'
def alltoall(out_tensor_list: Sequence[Tensor], in_tensor_list: Sequence[Tensor], group: Any = None, sync_op: bool = True) -> Any: 'Send `in_tensor_list[i]` to rank i, and receive `out_tensor_list[i]` from it.'
def alltoall_single(out_tensor: Tensor, in_tensor: Tensor, in_split_sizes: Sequence[int] | None = None, out_split_sizes: Sequence[int] | None = None, group: Any = None, sync_op: bool = True) -> Any: "`alltoall` of a tensor's rows. The sizes come in the other order than in `stream.alltoall_single`."
def barrier(group: Any = None) -> None: 'Wait until every rank of the group has come here.\n\nArgs:\n    group: The ranks that take part, each of which must make the call; by default all.\n\nExample:\n    >>> paddle.distributed.barrier()'
def batch_isend_irecv(p2p_op_list: Sequence[Any]) -> list[Any]: 'Carry out the transfers together, so that their order cannot deadlock, and return their tasks.'
def broadcast(tensor: Tensor, src: int, group: Any = None, sync_op: bool = True) -> Any: "Replace `tensor` by that of `src`.\n\nArgs:\n    tensor: Of one shape and dtype on all ranks.\n    src: The sender's global rank, not its position in `group`.\n    group: The ranks that take part, each of which must make the call; by default all.\n    sync_op: With False, call `wait()` on the returned task before using the result.\n\nExample:\n    >>> x = paddle.to_tensor([1, 2])\n    >>> task = paddle.distributed.broadcast(x, src=0)\n    >>> x.tolist()\n    [1, 2]"
def broadcast_object_list(object_list: Sequence[Any], src: int, group: Any = None) -> None: 'Replace the contents of `object_list` by those on `src`.'
def build_sharded_state_dict(state_dict: Mapping[str, Any], shard_rules: Mapping[str, int] | None = None, prefix: str = '', group: Any = None) -> dict[str, ShardedWeight]: '`shard_rules` gives the axis of each entry that is divided, by default among the model-parallel group.'
create_nccl_config: Any
def destroy_process_group(group: Any = None) -> None: 'Forget `group`, or all of them. The process stays in the job, and may initialise again.'
def dtensor_from_fn(fn: Callable[..., Any], mesh: Any, placements: Sequence[Any], *args: Any, **kwargs: Any) -> Tensor: '`shard_tensor` of what `fn(*args, **kwargs)` makes.'
def gather(tensor: Tensor, gather_list: Sequence[Tensor] | None = None, dst: int = 0, group: Any = None, sync_op: bool = True) -> Any: "Fill the `gather_list` of `dst` with every rank's `tensor`."
def get_backend(group: Any = None) -> str: ...
def get_group(id: int = 0) -> Group: 'The group with this id, or None; 0 is the whole job.'
def get_mesh() -> ProcessMesh: ...
def get_rank(group: Any = None) -> int: "This process's position in `group`, or its global rank.\n\nRanks count from 0, which is also what a process that runs alone gets.\n\nExample:\n    >>> paddle.distributed.get_rank()\n    0"
def get_world_size(group: Any = None) -> int: 'The number of ranks in `group`, or in the job. A process that runs alone gets 1.\n\nExample:\n    >>> paddle.distributed.get_world_size()\n    1'
def gloo_barrier() -> None: ...
def gloo_init_parallel_env(rank_id: int, rank_num: int, server_endpoint: str) -> None: 'Join a job whose processes were started by hand. Call it before computing anything.'
def gloo_release() -> None: ...
from paddle.distributed.sharding import group_sharded_parallel as group_sharded_parallel
def in_auto_parallel_align_mode() -> bool: "Whether Paddle's switch for comparing its two kinds of parallelism bit by bit is on. There is none here."
def init_parallel_env(nccl_config: Any = None) -> Group: 'Join the job, and return the group of all its ranks. A process that runs alone gets None.\n\nCall it on every rank before any collective. `python -m paddle.distributed.launch` starts the ranks.\n\nArgs:\n    nccl_config: Changes nothing.\n\nExample:\n    >>> paddle.distributed.init_parallel_env() is None\n    True'
def irecv(tensor: Tensor, src: int | None = None, group: Any = None) -> Any: 'Post a `recv`. `tensor` holds the result once the returned task has been waited for.'
def is_available() -> bool: ...
def is_initialized() -> bool: 'Whether `init_parallel_env` has been called in a job of several ranks.\n\nExample:\n    >>> paddle.distributed.is_initialized()  # in a process that runs alone\n    False'
def isend(tensor: Tensor, dst: int, group: Any = None) -> Any: 'Post a `send`, and return its task.'
def launch() -> None: 'Run the job that `sys.argv` describes. If it fails, exit with the status of the rank that failed first.'
def load_merged_state_dict(path: Any, prefix: str | None = None, unique_id: int | None = None, offload: bool = False, aoa_config: Any = None, safetensors: bool = False) -> dict[str, Any]: 'A checkpoint as dense tensors under dotted keys. With `prefix`, those that start with it, without it.'
def load_state_dict(state_dict: Any, path: Any, process_group: Any = None, coordinator_rank: int = 0, unique_id: int | None = None, offload: bool = False, mw_name_compatibility: bool = True, aoa_config: Any = None, safetensors: bool = False, worker_groups: Any = None, comm_method: str = 'broadcast') -> None: 'Fill the tensors of `state_dict`, as they lie now, from the newest save or the one with `unique_id`.\n\nA key that was not saved is skipped with a warning. If a shape or dtype differs, nothing is changed.'
def local_map(func: Callable[..., Any], out_placements: Sequence[Sequence[Any] | None], in_placements: Sequence[Sequence[Any] | None] | None = None, process_mesh: Any = None, reshard_inputs: bool = False) -> Callable[..., Any]: "A function of dist tensors that calls `func` on each rank's parts of its positional arguments."
def new_group(ranks: Sequence[int] | None = None, backend: str | None = None, timeout: Any = ..., nccl_comm_init_option: int = 0, nccl_config: Any = None) -> Group: 'A group of the global `ranks`, in rising order. Every rank must create the same groups in turn.'
def parallelize(model: Layer, optimizer: Any = None, mesh: Any = None, config: Mapping[str, Any] | None = None) -> tuple[Any, Any]: 'Lay out `model` and `optimizer` in place, along the mesh dimensions "dp", "mp" and "pp".\n\n`config` may have "dp_config" with a "sharding_level" of 0 to 3; "mp_config" with a "parallelize_plan" from\npatterns of layer or parameter names to plans; and "pp_config" with a "split_spec". Inputs are split by\n`shard_dataloader` or `shard_tensor`.'
def recv(tensor: Tensor, src: int = 0, group: Any = None, sync_op: bool = True) -> Any: 'Write the next tensor that `src` sends to `tensor`.'
def recv_object_list(object_list: Sequence[Any], src: int | None = None, group: Any = None, src_in_group: int | None = None) -> None: 'Replace the entries of `object_list` by as many that the peer sends.'
def reduce(tensor: Tensor, dst: int, op: int = 0, group: Any = None, sync_op: bool = True) -> Any: 'Replace the tensor of `dst` by the reduction over the ranks.'
def reduce_scatter(tensor: Tensor, tensor_list: Sequence[Tensor], op: int = 0, group: Any = None, sync_op: bool = True) -> Any: "Rank i gets the reduction of every rank's `tensor_list[i]`."
def reshard(dist_tensor: Tensor, mesh: Any, placements: Sequence[Any]) -> Tensor: 'The same global value on `mesh` with other placements. Gradients flow back through it.'
def restart_process_group(group: Any = None) -> None: 'Make sure that the job is joined; a group needs nothing more after `shutdown_process_group`.'
from paddle.distributed.sharding import save_group_sharded_model as save_group_sharded_model
def save_state_dict(state_dict: Mapping[str, Any], path: Any, process_group: Any = None, coordinator_rank: int = 0, unique_id: int | None = None, async_save: bool = False, safetensors: bool = False, save_replicas: bool = False) -> None: 'Save nested dicts of tensors to the folder `path`, which every rank must see. All ranks call it.\n\nBy default it replaces the save with the highest `unique_id`, which stays whole until the new one is. With\n`async_save` it returns once the values are copied.'
def scatter(tensor: Tensor, tensor_list: Sequence[Tensor] | None = None, src: int = 0, group: Any = None, sync_op: bool = True) -> Any: 'Rank i gets `tensor_list[i]` of `src`.'
def scatter_object_list(out_object_list: Sequence[Any], in_object_list: Sequence[Any] | None = None, src: int = 0, group: Any = None) -> None: 'On rank i, `out_object_list` becomes `[in_object_list[i]]` of `src`.'
def send(tensor: Tensor, dst: int = 0, group: Any = None, sync_op: bool = True) -> Any: 'Send the present value of `tensor` to `dst`.'
def send_object_list(object_list: Sequence[Any], dst: int | None = None, group: Any = None, dst_in_group: int | None = None) -> None: "Send the objects to the global rank `dst`, or to the group's rank `dst_in_group`."
def set_mesh(mesh: Any) -> None: 'Choose the mesh that `parallelize` and the sharding stages use by default.'
def shard_dataloader(dataloader: Any, meshes: Any, input_keys: Sequence[str] | None = None, shard_dims: Sequence[str | int | None] | str | int | None = None, is_dataset_splitted: bool = False, dense_tensor_idx: Sequence[Sequence[int]] | None = None) -> ShardDataloader: 'Put the `i`-th field of each batch on the `i`-th mesh, its rows split along `shard_dims`.'
def shard_layer(layer: Layer, process_mesh: Any, shard_fn: Callable[..., Any] | None = None, input_fn: Callable[..., Any] | None = None, output_fn: Callable[..., Any] | None = None) -> Any: 'Call `shard_fn` on each sublayer, then replicate the parameters and buffers that it left dense.'
shard_op: Any
def shard_optimizer(optimizer: Any, shard_fn: Callable[..., Any] | None = None, gradient_accumulation_steps: int = 1) -> Any: "Lay the optimizer's state out as its parameters are, or as `shard_fn(name, param, state)` says.\n\n`gradient_accumulation_steps` only tells Paddle when to communicate, which is XLA's choice here."
def shard_scaler(scaler: Any) -> Any: 'The scaler itself: its test for infinities is an op like any other, and sees the whole gradient.'
def shard_tensor(data: Any, mesh: Any, placements: Sequence[Any], dtype: Any = None, place: Any = None, stop_gradient: bool | None = None) -> Tensor: 'A dist tensor whose global value is `data`, which must be the same on every rank.\n\nA parameter gives a new parameter; any other tensor that needs a gradient passes one back.'
def shard_weight(key: str, weight: Tensor, axis: int, group: Any) -> ShardedWeight: "`weight` as this rank's part of a tensor that the group divides equally along `axis`."
def shutdown_process_group(group: Any = None) -> None: 'Finish the transfers under way. XLA keeps its connections until the process ends.'
def spawn(func: Callable[..., Any], args: Sequence[Any] = ..., nprocs: int = -1, join: bool = True, daemon: bool = False, **options: Any) -> MultiprocessContext: 'Call `func(*args)` in `nprocs` processes that form a job; by default one for each GPU, or else CPU.'
def split(x: Tensor, size: Sequence[int], operation: str, axis: int = 0, num_partitions: int = 1, gather_out: bool = True, weight_attr: Any = None, bias_attr: Any = None, name: str | None = None) -> Any: 'Apply a new "linear" or "embedding" layer whose weight, of shape `size`, is divided along `axis`.'
from paddle.distributed.communication import stream as stream
to_distributed: Any
def to_static(layer: Layer, loader: Any = None, loss: Callable[..., Any] | None = None, optimizer: Any = None, strategy: Any = None, input_spec: Any = None) -> DistModel: 'A `DistModel`: in train mode given a loss and an optimizer, in eval mode given a loss, else to predict.'
def unshard_dtensor(dist_tensor: Tensor) -> Tensor: 'A dense tensor with the whole value.'
def wait(tensor: Tensor, group: Any = None, use_calc_stream: bool = True) -> None: 'Wait until the posted transfers have ended and `tensor` is computed.'
