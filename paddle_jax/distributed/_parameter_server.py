"""Paddle's parameter-server names, which have no counterpart on XLA."""

from typing import Any

from .._unsupported import unsupported

REMEDY = "There are no parameter servers: use `paddle.DataParallel`, or shard a large table with `shard_tensor`."
_LOADER = "It feeds parameter servers. Use `paddle.io.DataLoader` with a `DistributedBatchSampler`."


def _absent(name: str, remedy: str = REMEDY) -> Any:
    return unsupported(f"paddle.distributed.{name}", remedy)


CountFilterEntry = _absent("CountFilterEntry")
ProbabilityEntry = _absent("ProbabilityEntry")
ShowClickEntry = _absent("ShowClickEntry")
BoxPSDataset = _absent("BoxPSDataset", _LOADER)
InMemoryDataset = _absent("InMemoryDataset", _LOADER)
QueueDataset = _absent("QueueDataset", _LOADER)
create_nccl_config = _absent("create_nccl_config", "XLA sets NCCL up; tune it with NCCL's environment variables.")
