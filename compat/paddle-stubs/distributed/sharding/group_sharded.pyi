# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle.distributed.fleet import distributed_scaler
from paddle.distributed.fleet.meta_optimizers import ShardingOptimizer
from paddle.nn import Layer
from typing import Any
from typing import overload
class GroupShardedOptimizerStage2(ShardingOptimizer):
    "Divides the optimizer's state within `group`. While backward runs, it averages the gradients over `group`\nand `dp_group`, and keeps only this rank's share of them."
    offload: Any
    use_main_grad: Any
    def __init__(self, params: Sequence[Tensor], optim: Any, group: Any = None, offload: bool = False, device: str = 'gpu', pretrain_sync_models: bool = True, dp_group: Any = None, **kw: Any) -> None: ...
    def reduce_gradients(self, parameter_list: Sequence[Tensor], hcg: Any = None) -> None: 'Nothing is left to do after `backward`.'
    def step(self) -> None: ...
class GroupShardedStage2(Layer):
    "Gradients are averaged `buffer_max_size` elements at a time.\n\nWith `sync_buffers`, every rank takes the first rank's buffers before each forward pass."
    _layers: Any
    def __getattr__(self, name: str) -> Any: ...
    def __init__(self, layer: Layer, sharding_optimizer: Any, group: Any = None, sync_buffers: bool = False, buffer_max_size: int = 8388608, auto_refresh_trainable: bool = True, device: str = 'gpu', dp_group: Any = None) -> None: ...
    _layer: Any
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def load_dict(self, state_dict: Any, use_structured_name: bool = True) -> Any: ...
    def set_dict(self, state_dict: Any, use_structured_name: bool = True) -> Any: ...
    def set_state_dict(self, state_dict: Any, use_structured_name: bool = True) -> Any: ...
    def state_dict(self, *args: Any, **kwargs: Any) -> Any: ...
class GroupShardedStage3(GroupShardedStage2):
    'Also divides the parameters of more than `segment_size` elements. It changes `optimizer` in place.\n\nSuch a parameter is fetched for the layer that uses it, forward and backward, so every rank must read it alike.'
    def __init__(self, layer: Layer, optimizer: Any, group: Any = None, sync_buffers: bool = False, device: str = 'gpu', segment_size: int = 1048576, pretrain_sync_models: bool = True, offload: bool = False, sync_comm: bool = False, dp_group: Any = None, exclude_layer: Sequence[str | int] | None = None) -> None: ...
    def align_param_to_buffer_and_clear_slice_param(self) -> None: 'Divides the parameters again.'
    def get_all_parameters(self, convert2cpu: bool = False, with_freeze_param: bool = False) -> list[Any]: "Make every parameter whole on every rank, until the next forward pass. All ranks must call it.\n\nWith `convert2cpu` they wait in the host's memory."
    def init_optimizer_for_slice_param(self) -> None: "Creates the slots, and lists what has them as the optimizer's parameters until the third call."
    def init_slice_param(self) -> None: 'The first of three calls around loading a sharded checkpoint: makes the parameters whole.'
    def state_dict(self, *args: Any, **kwargs: Any) -> Any: 'The whole state. All ranks must call it.'
from paddle.distributed.fleet.utils.mix_precision_utils import MixPrecisionOptimizer as MixPrecisionOptimizer
from paddle.optimizer import Optimizer as Optimizer
from paddle.distributed.sharding import group_sharded_parallel as group_sharded_parallel
paddle: Any
from paddle.distributed.sharding import save_group_sharded_model as save_group_sharded_model
GroupShardedScaler = distributed_scaler
