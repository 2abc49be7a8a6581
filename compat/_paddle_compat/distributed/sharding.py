"""Paddle's other names for the scaler that all ranks share."""

from paddle_jax.distributed.fleet._optimizers import distributed_scaler

__all__ = ["GroupShardedScaler", "HybridParallelGradScaler"]

GroupShardedScaler = distributed_scaler


def HybridParallelGradScaler(scaler: object, hcg: object) -> object:
    return distributed_scaler(scaler)
