"""Private names around dist tensors."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from paddle_jax._unsupported import unsupported
from paddle_jax.distributed.fleet import recompute as _recomputation

__all__ = ["recompute"]

# Set by Paddle's `parallelize_model`, which raises here.
has_parallelized_model = False

_BY_HAND = "Place the tensors with shard_tensor and reshard."
_MISSING = {
    "Engine": "Use paddle.distributed.to_static.",
    "parallelize_model": "Use paddle.distributed.parallelize.",
    "parallelize_optimizer": "Use paddle.distributed.parallelize.",
    "moe_global_mesh_tensor": _BY_HAND,
    "moe_sub_mesh_tensors": _BY_HAND,
    "shard_op": _BY_HAND,
    "shard_seq_load_balance": _BY_HAND,
}
globals().update(
    {name: unsupported(f"paddle.distributed.auto_parallel.{name}", why) for name, why in _MISSING.items()}
)


def recompute(op: Callable[..., Any]) -> Callable[..., Any]:
    """`op`, recomputed during backward."""
    return functools.partial(_recomputation.recompute, op, use_reentrant=False)


def _patch_grads_for_step(optimizer: Any = None, amp_master_grad: bool = False) -> None:
    """Paddle gives ranks without a gradient a placeholder here. A dist tensor's gradient is always global."""


def _cal_local_shape(global_shape: Sequence[int], mesh: Any, placements: Sequence[Any]) -> list[int]:
    """The shape of each rank's part."""
    shape = list(global_shape)
    for ranks, placement in zip(mesh.shape, placements):
        if placement.is_shard():
            shape[placement.get_dim()] //= ranks
    return shape
