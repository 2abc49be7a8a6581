"""Brings the parameters, inputs and gradients of a group's ranks into agreement."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...._core.tensor import Tensor
from ...._nests import tensor_leaves
from ....nn import Layer
from .._parts import broadcast_in_place, reduce_gradients

__all__ = [
    "broadcast_dp_parameters",
    "broadcast_input_data",
    "broadcast_mp_parameters",
    "broadcast_sep_parameters",
    "broadcast_sharding_parameters",
    "fused_allreduce_gradients",
    "fused_allreduce_gradients_with_group",
    "obtain_optimizer_parameters_list",
    "sync_params_buffers",
    "unwrap_optimizer",
]


def obtain_optimizer_parameters_list(optimizer: Any) -> list[Tensor]:
    return list(optimizer._parameters())


def unwrap_optimizer(optimizer: Any, optimizer_instances: Any = ()) -> Any:
    while isinstance(optimizer, optimizer_instances):
        optimizer = optimizer._inner_opt
    return optimizer


def sync_params_buffers(
    model: Layer,
    comm_group: Any = None,
    src_rank: int = 0,
    is_model_parallel: bool = False,
    fuse_params: bool = True,
    is_moe_sharding_parallel: bool = False,
) -> None:
    """Copy the state of the job's rank `src_rank`, except what is marked `no_sync` or is divided in this group."""
    tensors = [
        each
        for each in dict.fromkeys([*model.parameters(), *model.buffers()])
        if getattr(each, "no_sync", False) == is_moe_sharding_parallel
        and not (is_model_parallel and getattr(each, "is_distributed", False))
    ]
    broadcast_in_place(tensors, src_rank if comm_group is None else comm_group.ranks.index(src_rank), comm_group)


def broadcast_mp_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None:
    sync_params_buffers(model, hcg.get_model_parallel_group(), hcg.get_model_parallel_group_src_rank(), True)


def broadcast_dp_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None:
    sync_params_buffers(model, hcg.get_data_parallel_group(), hcg.get_data_parallel_group_src_rank())


def broadcast_sharding_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None:
    sync_params_buffers(model, hcg.get_sharding_parallel_group(), hcg.get_sharding_parallel_group_src_rank())


def broadcast_sep_parameters(model: Layer, hcg: Any, fuse_params: bool = True) -> None:
    sync_params_buffers(model, hcg.get_sep_parallel_group(), hcg.get_sep_parallel_group_src_rank())


def broadcast_input_data(hcg: Any, *inputs: Any, **kwargs: Any) -> tuple[Any, Any]:
    """Overwrite the tensors with those of the model-parallel group's first rank."""
    tensors = tensor_leaves((inputs, kwargs))
    broadcast_in_place(tensors, 0, hcg.get_model_parallel_group())
    return inputs, kwargs


def fused_allreduce_gradients_with_group(
    parameter_list: Iterable[Tensor], group: Any, bucket_size: int = 134217728, scale: float | None = None
) -> None:
    """Replace each gradient by its sum over the group times `scale`; by default, by its mean."""
    reduce_gradients(parameter_list, group, scale)


def fused_allreduce_gradients(parameter_list: Iterable[Tensor], hcg: Any) -> None:
    """Average the gradients over the data-parallel ranks, or all ranks if `hcg` is None. Segments add up.

    Args:
        parameter_list: The parameters whose gradients are replaced, as after a backward under `no_sync()`.
        hcg: What `fleet.get_hybrid_communicate_group()` gives.

    Example:
        >>> from paddle.distributed.fleet.utils import hybrid_parallel_util
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> w.sum().backward()
        >>> hybrid_parallel_util.fused_allreduce_gradients([w], None)
        >>> w.grad.tolist()
        [1.0]
    """
    if hcg is None:
        reduce_gradients(parameter_list, None)
    else:
        reduce_gradients(parameter_list, hcg.get_dp_sep_parallel_group(), 1 / hcg.get_data_parallel_world_size())
