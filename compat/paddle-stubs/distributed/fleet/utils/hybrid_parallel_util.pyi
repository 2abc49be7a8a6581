# Written by `python -m tests.api.stubs`.
from collections.abc import Iterable
from paddle import Tensor
from paddle.nn import Layer
from typing import Any
from typing import overload
def broadcast_dp_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None: ...
def broadcast_input_data(hcg: Any, *inputs: Any, **kwargs: Any) -> tuple[Any, Any]: "Overwrite the tensors with those of the model-parallel group's first rank."
def broadcast_mp_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None: ...
def broadcast_sep_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None: ...
def broadcast_sharding_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None: ...
from paddle.base import core as core
from paddle import framework as framework
def fused_allreduce_gradients(parameter_list: Iterable[Tensor], hcg: Any) -> None: 'Average the gradients over the data-parallel ranks, or all ranks if `hcg` is None. Segments add up.\n\nArgs:\n    parameter_list: The parameters whose gradients are replaced, as after a backward under `no_sync()`.\n    hcg: What `fleet.get_hybrid_communicate_group()` gives.\n\nExample:\n    >>> from paddle.distributed.fleet.utils import hybrid_parallel_util\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> w.sum().backward()\n    >>> hybrid_parallel_util.fused_allreduce_gradients([w], None)\n    >>> w.grad.tolist()\n    [1.0]'
def fused_allreduce_gradients_with_group(parameter_list: Iterable[Tensor], group: Any, bucket_size: int = 134217728, scale: float | None = None) -> None: 'Replace each gradient by its sum over the group times `scale`; by default, by its mean.'
from paddle import in_dynamic_mode as in_dynamic_mode
logger: Any
def obtain_optimizer_parameters_list(optimizer: Any) -> list[Tensor]: ...
paddle: Any
def sync_params_buffers(model: Layer, comm_group: Any = None, src_rank: int = 0, is_model_parallel: bool = False, fuse_params: bool = True, is_moe_sharding_parallel: bool = False) -> None: "Copy the state of the job's rank `src_rank`, except what is marked `no_sync` or is divided in this group."
def unwrap_optimizer(optimizer: Any, optimizer_instances: Any = ...) -> Any: ...
