# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle import distributed
from paddle.distributed import ShardedWeight
from paddle.nn import Layer as _Layer
from paddle.nn import Parameter
from paddle.nn import functional
from typing import Any
from typing import Union
from typing import overload
class AllGatherOp:
    'The whole, for work that the ranks divide; the gradients are summed and scattered.'
    @classmethod
    def apply(cls, input: Tensor, axis: int = 0, group: Any = None) -> Tensor: ...
class ColumnSequenceParallelLinear(_Layer):
    'From a part of the sequence with all features, to the whole sequence with a part of the features.'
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
    def __init__(self, *args: Any, **kwargs: Any) -> None: ...
    def forward(self, x: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
class GatherOp:
    'The whole, for work that every rank repeats; each keeps its part of the gradient.'
    @classmethod
    def apply(cls, input: Tensor, axis: int = 0, group: Any = None) -> Tensor: ...
from paddle.nn import Layer as Layer
from paddle.autograd import PyLayer as PyLayer
class ReduceScatterOp:
    "This rank's part of the sum; the gradients are gathered."
    @classmethod
    def apply(cls, input: Tensor, axis: int = 0, group: Any = None) -> Tensor: ...
class RowSequenceParallelLinear(_Layer):
    'From the whole sequence with a part of the features, to a part of the sequence with all features.'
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
    def __init__(self, *args: Any, **kwargs: Any) -> None: ...
    def forward(self, x: Tensor) -> Any: ...
    def sharded_state_dict(self, structured_name_prefix: str = '') -> dict[str, ShardedWeight]: ...
class ScatterOp:
    "This rank's part; the gradients are gathered."
    @classmethod
    def apply(cls, input: Tensor, axis: int = 0, group: Any = None) -> Tensor: ...
def all_gather(input: Tensor, group: Any = None, axis: int = 0) -> Tensor: ...
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
from paddle.base import core as core
from paddle.distributed import fleet as fleet
from paddle.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients_with_group as fused_allreduce_gradients_with_group
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker as get_rng_state_tracker
def is_sequence_parallel_parameter(parameter: Tensor) -> bool: ...
logger: Any
def mark_as_sequence_parallel_parameter(parameter: Tensor) -> None: 'Say that each rank applies `parameter` to only its part of the sequence.'
paddle: Any
def reduce_scatter(input: Tensor, group: Any = None, axis: int = 0) -> Tensor: ...
def register_sequence_parallel_allreduce_hooks(model: _Layer, accumulation_steps: int, fuse_sequence_parallel_allreduce: bool) -> None: 'Sum the gradients of the marked parameters over the model-parallel group, in every backward pass.'
def scatter(input: Tensor, group: Any = None, axis: int = 0) -> Tensor: ...
F = functional
dist = distributed
