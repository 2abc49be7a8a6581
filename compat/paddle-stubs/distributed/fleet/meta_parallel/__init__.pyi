# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from paddle import Tensor
from paddle._unnamed import GeneratorState
from paddle.distributed import ShardedWeight
from paddle.nn import Layer
from paddle.nn import Parameter
from typing import Any
from typing import Union
from typing import overload
from . import dualpipev as dualpipev
from . import meta_parallel_base as meta_parallel_base
from . import parallel_layers as parallel_layers
from . import pipeline_parallel as pipeline_parallel
from . import pp_utils as pp_utils
from . import segment_parallel as segment_parallel
from . import sharding as sharding
from . import sharding_parallel as sharding_parallel
from . import tensor_parallel as tensor_parallel
from . import zero_bubble_utils as zero_bubble_utils
class ColumnParallelLinear(Layer):
    "A linear layer of which each rank holds a run of output features. It has no bias by default.\n\nArgs:\n    in_features, out_features: The whole layer's sizes. The number of ranks must divide `out_features`.\n    weight_attr: A `ParamAttr` or an initializer.\n    has_bias: Whether to add a bias.\n    gather_output: Join the ranks' outputs. Pass False to feed a `RowParallelLinear`.\n    fuse_matmul_bias: Does not change the result.\n    mp_group: The ranks that share the layer; by default fleet's model-parallel group.\n\nExample:\n    >>> from paddle.distributed import fleet\n    >>> _ = fleet.init(is_collective=True)\n    >>> fleet.meta_parallel.ColumnParallelLinear(4, 6)(paddle.ones([3, 4])).shape\n    paddle.Size([3, 6])"
    _dtype: Any
    _name: Any
    bias: Any
    gather_output: Any
    is_mp: Any
    linear: Any
    model_parallel_group: Any
    output_size_per_partition: Any
    rank: Any
    weight: Any
    world_size: Any
    def __init__(self, in_features: int, out_features: int, weight_attr: Any = None, has_bias: bool | None = None, gather_output: bool = True, fuse_matmul_bias: bool = False, mp_group: Any = None, name: str | None = None) -> None: ...
    def forward(self, x: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
DualPipeVParallel: Any
class LayerDesc:
    'A Layer class and its arguments, to be built by the stage that runs it.'
    inputs: Any
    kwargs: Any
    layer_func: Any
    def __init__(self, layer_func_or_spec: Any, *inputs: Any, **kwargs: Any) -> None: ...
    def build_layer(self, **extra_kwargs: Any) -> Any: ...
class LayerSpec:
    "A Layer class, or its module's name and its own, with arguments to build it."
    extra_kwargs: Any
    layer: Any
    def __eq__(self, other: Any) -> Any: ...
    def __init__(self, layer: Any, extra_kwargs: Mapping[str, Any] = ..., sublayers_spec: Any = None) -> None: ...
    sublayers_spec: Any
class LocalSharedLayerDesc(SharedLayerDesc):
    'For layers that share weights within one stage.'
    def __init__(self, key: str, layer_func: Any, forward_func: Callable[..., Any] | None = None, shared_weight_attr: str | Sequence[str] = 'weight', *inputs: Any, **kwargs: Any) -> None: ...
class MetaParallelBase(Layer):
    "Makes the ranks' copies of each parameter equal, and the inputs of a model-parallel group."
    _layers: Any
    _strategy: Any
    def __init__(self, layers: Layer, hcg: Any, strategy: Any) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class NoPipelineParallel(PipelineParallel):
    '`train_batch` for a PipelineLayer of one stage.'
    def __init__(self, layers: Any, strategy: Any, hcg: Any = None) -> None: ...
class ParallelCrossEntropy(Layer):
    "Unreduced cross entropy, of shape `[..., 1]`, from logits of which each rank holds a run of classes.\n\nArgs:\n    mp_group: The ranks that share the layer; by default fleet's model-parallel group.\n    ignore_index: A label that costs nothing. Labels count over the classes of all ranks.\n\nExample:\n    >>> from paddle.distributed import fleet\n    >>> _ = fleet.init(is_collective=True)\n    >>> loss = fleet.meta_parallel.ParallelCrossEntropy()\n    >>> loss(paddle.zeros([1, 2]), paddle.to_tensor([[1]])).numpy().round(3)\n    array([[0.693]], dtype=float32)"
    _dtype: Any
    _name: Any
    ignore_index: Any
    is_mp: Any
    model_parallel_group: Any
    name: Any
    rank: Any
    world_size: Any
    def __init__(self, mp_group: Any = None, name: str | None = None, ignore_index: int = -100) -> None: ...
    def forward(self, input: Tensor, label: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
class PipelineDatasetPreprocessor:
    'Stands for the data that `function` returns.'
    function: Any
    def __call__(self) -> Any: ...
    def __init__(self, function: Callable[..., Any]) -> None: ...
class PipelineLayer(Layer):
    "`layers` holds LayerDescs, Layers and functions. Each takes the last one's result as one argument."
    recompute_ctx: Any
    run_function: Any
    segment_parts: Any
    shared_layers: Any
    def __init__(self, layers: Sequence[Any], num_stages: int | None = None, topology: Any = None, loss_fn: Any = None, seg_method: str | Sequence[int] = 'uniform', recompute_interval: int = 0, recompute_ctx: Any = None, num_virtual_pipeline_stages: int | None = None, use_cudagraph: bool = False, use_dualpipev: bool = False) -> None: ...
    _built: Any
    def allreduce_shared_weight_gradients(self) -> None: ...
    def forward(self, input: Any, chunk_id: int | None = None) -> Any: "Run this stage's layers, or one chunk of them."
    def get_model_chunks(self) -> list[PipelineLayerChunk]: ...
    def get_num_virtual_stages(self) -> int: ...
    def get_stage_from_index(self, layer_idx: int) -> int: ...
class PipelineLayerChunk(Layer):
    'One of the several runs of layers that a stage has when there are virtual stages.'
    run_function: Any
    def __init__(self) -> None: ...
    def append(self, sublayer: Any) -> None: ...
    def get_run_function(self) -> list[Any]: ...
class PipelineParallel(MetaParallelBase):
    'Trains a PipelineLayer. A batch is `accumulate_steps` micro-batches of `micro_batch_size` rows.'
    _layers: Any
    accumulate_steps: Any
    loss_fn_idx: Any
    lr_scheduler: Any
    micro_batch_size: Any
    num_stages: Any
    optimizer: Any
    pp_group: Any
    stage_id: Any
    def __init__(self, layers: Any, hcg: Any, strategy: Any) -> None: ...
    def eval_batch(self, data: Any, compute_loss: bool = False, loss_fn_idx: int = 0, return_host_tensor: bool = False) -> Any: 'The loss on every stage; or without `compute_loss`, the output for each micro-batch on the last.'
    def forward_backward_pipeline(self, data: Any, scaler: Any = None, static_scheduler: bool = False, return_micro_batch_loss: bool = False) -> Any: 'Add the gradients of one batch to `.grad`, and return its loss.'
    def is_pipeline_first_stage(self, ignore_virtual: bool = False) -> bool: 'With virtual stages, only while the first chunk is the one that ran last, unless `ignore_virtual`.'
    def is_pipeline_last_stage(self, ignore_virtual: bool = False) -> bool: ...
    def set_virtual_pipeline_rank(self, rank: int) -> None: ...
    def train_batch(self, data: Any, optimizer: Any, lr_scheduler: Any = None, scaler: Any = None, loss_fn_idx: int = 0, return_micro_batch_loss: bool = False) -> Any: 'One step on `(inputs, labels)`, or on an iterator of such micro-batches. Returns the loss.'
class PipelineParallelWithInterleaveFthenB(PipelineParallel):
    'Runs every forward pass of a batch before the first backward pass.'
    def __init__(self, layers: Any, hcg: Any, strategy: Any) -> None: ...
class RNGStatesTracker:
    'Keeps streams by name. Inside `rng_state(name)`, every draw comes from that stream.'
    seeds_: Any
    states_: Any
    def __init__(self) -> None: ...
    def add(self, name: str, seed: int) -> None: ...
    def get_states_tracker(self) -> dict[str, GeneratorState]: ...
    def reset(self) -> None: ...
    def rng_state(self, name: str = 'model_parallel_rng') -> _GeneratorContextManager[None]: ...
    def set_states_tracker(self, states: Mapping[str, Any]) -> None: ...
class RowParallelLinear(Layer):
    "A linear layer of which each rank holds a run of input features, and the whole bias.\n\nArgs:\n    in_features, out_features: The whole layer's sizes. The number of ranks must divide `in_features`.\n    weight_attr: A `ParamAttr` or an initializer.\n    has_bias: Whether to add a bias.\n    input_is_parallel: The input is already this rank's run of features.\n    fuse_matmul_bias: Does not change the result.\n    mp_group: The ranks that share the layer; by default fleet's model-parallel group.\n\nExample:\n    >>> from paddle.distributed import fleet\n    >>> _ = fleet.init(is_collective=True)\n    >>> fleet.meta_parallel.RowParallelLinear(4, 6)(paddle.ones([3, 4])).shape\n    paddle.Size([3, 6])"
    _dtype: Any
    _name: Any
    bias: Union[Parameter, Any]
    in_features: Any
    input_is_parallel: Any
    input_size_per_partition: Any
    is_mp: Any
    linear: Any
    model_parallel_group: Any
    out_features: Any
    rank: Any
    weight: Any
    world_size: Any
    def __init__(self, in_features: int, out_features: int, weight_attr: Any = None, has_bias: bool = True, input_is_parallel: bool = False, fuse_matmul_bias: bool = False, mp_group: Any = None, name: str | None = None) -> None: ...
    def forward(self, x: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
ScheduleChunk: Any
ScheduleNode: Any
class SegmentLayers:
    'Cuts a list of layers: "uniform"ly, evenly by "layer:<regex>" of their class names, or at given places.'
    method: Any
    num_items: Any
    num_parts: Any
    def __init__(self, layers_desc: Sequence[Any], num_parts: int, method: str | Sequence[int] = 'uniform', num_virtual_pipeline_stage: int | None = None) -> None: ...
    def do_segment(self) -> list[int]: 'Where each part begins, and where the last one ends.'
    def uniform(self, num_items: int, num_parts: int) -> list[int]: ...
class SegmentParallel(MetaParallelBase):
    ...
    def __init__(self, layers: Layer, hcg: Any, strategy: Any) -> None: ...
class ShardingParallel(MetaParallelBase):
    ...
    def __init__(self, layers: Layer, hcg: Any, strategy: Any) -> None: ...
class SharedLayerDesc(LayerDesc):
    'Descriptions with one `key` share the weights named by `shared_weight_attr`, also between stages.'
    forward_func: Any
    layer_name: Any
    shared_weight_attr: Any
    def __init__(self, key: str, layer_func: Any, forward_func: Callable[..., Any] | None = None, shared_weight_attr: str | Sequence[str] = 'weight', *inputs: Any, **kwargs: Any) -> None: ...
class TensorParallel(MetaParallelBase):
    ...
    def __init__(self, layers: Layer, hcg: Any, strategy: Any) -> None: ...
class VocabParallelEmbedding(Layer):
    "An embedding of which each rank holds a run of rows.\n\nArgs:\n    num_embeddings, embedding_dim: The whole table's shape. The number of ranks must divide the first.\n    weight_attr: A `ParamAttr` or an initializer.\n    mp_group: The ranks that share the layer; by default fleet's model-parallel group.\n\nExample:\n    >>> from paddle.distributed import fleet\n    >>> _ = fleet.init(is_collective=True)\n    >>> fleet.meta_parallel.VocabParallelEmbedding(10, 4)(paddle.to_tensor([[1, 2]])).shape\n    paddle.Size([1, 2, 4])"
    _dtype: Any
    _name: Any
    _size: Any
    is_mp: Any
    model_parallel_group: Any
    num_embeddings: Any
    origin_num_embeddings: Any
    rank: Any
    vocab_start_index: Any
    weight: Any
    world_size: Any
    def __init__(self, num_embeddings: int, embedding_dim: int, weight_attr: Any = None, mp_group: Any = None, name: str | None = None) -> None: ...
    def forward(self, x: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
def build_spec_layer(spec_or_layer: Any, *args: Any, **kwargs: Any) -> Any: 'An instance of the class that is described; a function is returned as it is.'
def get_rng_state_tracker() -> RNGStatesTracker: ...
def get_spec_layer(spec_or_layer: Any) -> Any: ...
def model_parallel_random_seed(seed: int | None = None) -> None: 'Seed the global stream, and give each model-parallel rank and stage a "model_parallel_rng" of its own.'
PipelineParallelWithInterleave = PipelineParallel
