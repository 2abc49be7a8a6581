"""A rank's part of a tensor, with where it lies in the whole."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from ..._core.tensor import Tensor
from ...nn import Layer
from ._parts import rank_in, size_of
from .base import topology


@dataclasses.dataclass(eq=False)
class ShardedWeight:
    key: str
    local_tensor: Tensor
    local_shape: tuple[int, ...]
    global_shape: tuple[int, ...]
    global_offset: tuple[int, ...]
    is_flattened: bool = False
    flattened_range: slice | None = None


ShardedStateDict = dict[str, ShardedWeight]


def make_replicated_sharded_weight(key: str, tensor: Tensor) -> ShardedWeight:
    return ShardedWeight(key, tensor, tuple(tensor.shape), tuple(tensor.shape), (0,) * tensor.ndim)


def shard_weight(key: str, weight: Tensor, axis: int, group: Any) -> ShardedWeight:
    """`weight` as this rank's part of a tensor that the group divides equally along `axis`."""
    if not 0 <= axis < weight.ndim:
        raise ValueError(f"shard_weight: a tensor of shape {list(weight.shape)} has no axis {axis}.")
    shape, offset = list(weight.shape), [0] * weight.ndim
    shape[axis], offset[axis] = shape[axis] * size_of(group), shape[axis] * rank_in(group)
    return ShardedWeight(key, weight, tuple(weight.shape), tuple(shape), tuple(offset))


def build_sharded_state_dict(
    state_dict: Mapping[str, Any],
    shard_rules: Mapping[str, int] | None = None,
    prefix: str = "",
    group: Any = None,
) -> dict[str, ShardedWeight]:
    """`shard_rules` gives the axis of each entry that is divided, by default among the model-parallel group."""

    def described(key: str, tensor: Tensor) -> ShardedWeight:
        if not shard_rules or key not in shard_rules:
            return make_replicated_sharded_weight(prefix + key, tensor)
        among = topology.current().get_model_parallel_group() if group is None else group
        return shard_weight(prefix + key, tensor, shard_rules[key], among)

    return {prefix + key: described(key, tensor) for key, tensor in state_dict.items()}


def create_sharded_weight_with_new_local(
    new_key: str, new_local_tensor: Tensor, reference_tensor: ShardedWeight
) -> ShardedWeight:
    """Another tensor that is divided as `reference_tensor` is, such as a weight's momentum."""
    return dataclasses.replace(
        reference_tensor, key=new_key, local_tensor=new_local_tensor, local_shape=tuple(new_local_tensor.shape)
    )


def sharded_state_dict(layer: Layer, prefix: str) -> dict[str, ShardedWeight]:
    state = build_sharded_state_dict(layer.state_dict(include_sublayers=False), None, prefix)
    for name, child in layer._sub_layers.items():
        if child is not None:
            state |= child.sharded_state_dict(f"{prefix}{name}.")
    return state
