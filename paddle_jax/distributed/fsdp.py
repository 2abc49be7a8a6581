"""Fully sharded data parallelism: stage 3 of dist tensors, with no wrapper around the model or its optimizer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .._core.tensor import Tensor
from ..nn import Layer
from .auto_parallel import ProcessMesh, Shard, ShardingStage3, shard_layer
from .auto_parallel._tensors import pin

__all__ = ["fully_shard"]


class MixedPrecisionPolicy:
    """Asks for no casts, unless its dtypes are set."""

    param_dtype = reduce_dtype = output_dtype = None
    cast_forward_inputs = True


class OffloadPolicy:
    """Asks for nothing to be moved."""

    pin_memory = True


def fully_shard(
    module: Layer,
    *,
    mesh: ProcessMesh | None = None,
    reshard_after_forward: bool | int | None = None,
    shard_placement_fn: Callable[[Tensor], Shard | None] | None = None,
    mp_policy: Any = None,
    offload_policy: Any = None,
    ignored_params: Iterable[Tensor] | None = None,
    enable_tensor_fusion_and_overlap: bool = True,
) -> Layer:
    """Split the parameters of `module` in place along the first dimension of `mesh`, by default the global one.

    Their gradients and any optimizer's state are then split alike.

    Args:
        shard_placement_fn: Gives the `Shard` for a parameter, or None for the first axis that divides.
        ignored_params: Parameters that every rank keeps whole.
        reshard_after_forward, enable_tensor_fusion_and_overlap: Change nothing; XLA decides when to gather.
        mp_policy, offload_policy: Must ask for nothing.
    """
    stage, ignored = ShardingStage3(0, mesh), set(ignored_params or ())
    if any(getattr(mp_policy, f"{kind}_dtype", None) is not None for kind in ("param", "reduce", "output")):
        raise NotImplementedError("fully_shard casts nothing for `mp_policy`; use paddle.amp.auto_cast.")
    if offload_policy is not None and type(offload_policy) is not OffloadPolicy:
        raise NotImplementedError("fully_shard moves nothing to the host; leave `offload_policy` out.")
    if stage._mesh is None:
        raise ValueError(
            "fully_shard needs a `mesh`, or set_mesh. Without dist tensors, use group_sharded_parallel."
        )
    for parameter in module.parameters():
        if parameter in ignored:
            continue
        if shard_placement_fn is not None and (chosen := shard_placement_fn(parameter)) is not None:
            pin(parameter, parameter.process_mesh or stage._mesh, [chosen, *(parameter.placements or [])[1:]])
        pin(parameter, *stage._split(parameter))
    return shard_layer(module, stage._mesh)
