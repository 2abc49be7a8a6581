"""Dist tensors: one global value, laid out over a mesh by `jax.sharding`, with XLA placing the collectives."""

from ... import _lazy
from ..._unsupported import unsupported as _unsupported
from ._checkpoints import load_merged_state_dict, load_state_dict, save_state_dict
from ._local import LocalLayer, dtensor_from_local, dtensor_to_local, local_map
from ._mesh import ProcessMesh, create_mesh, get_mesh, set_mesh, split_mesh
from ._model import DistModel, Strategy, to_static
from ._parallelize import SplitPoint, parallelize
from ._placements import DistAttr, Partial, Placement, ReduceType, Replicate, Shard
from ._plans import (
    ColWiseParallel,
    PrepareLayerInput,
    PrepareLayerOutput,
    RowWiseParallel,
    SequenceParallelBegin,
    SequenceParallelDisable,
    SequenceParallelEnable,
    SequenceParallelEnd,
)
from ._tensors import dtensor_from_fn, reshard, shard_tensor, unshard_dtensor
from ._training import (
    ShardDataloader,
    ShardingStage1,
    ShardingStage2,
    ShardingStage3,
    shard_dataloader,
    shard_layer,
    shard_optimizer,
    shard_scaler,
)

_SPLIT_BY_HAND = "Split that axis of the input with shard_tensor; XLA adds the communication."
ContextParallel = _unsupported("paddle.distributed.ContextParallel", _SPLIT_BY_HAND)
PrepareContextParallel = _unsupported("paddle.distributed.PrepareContextParallel", _SPLIT_BY_HAND)
ConvParallel = _unsupported("paddle.distributed.ConvParallel", _SPLIT_BY_HAND)
to_distributed = _unsupported("paddle.distributed.to_distributed", "Say how to split the model with parallelize.")

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
