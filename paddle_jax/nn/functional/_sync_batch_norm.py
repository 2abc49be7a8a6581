"""Batch normalization with the statistics of every rank's batch: one exchange forward, and one backward."""

from __future__ import annotations

from typing import Any

import jax.numpy as jnp
from jax import lax

from ..._core.dispatch import interception, mutation
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.tensor import Tensor
from ...autograd import PyLayer
from ...distributed import _exchange, _job
from .normalization import _affine, _along, _channel_axis, _check_inputs


class _SumOverRanks(PyLayer):
    """Every rank's loss depends on the sum, so its gradient is a sum over the ranks as well."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        return _exchange.reduced(x)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Any:
        return _SumOverRanks.apply(gradient)


@op
def _own_moments(x: Array, data_format: str, rank: int, ranks: int) -> Array:
    """A table with a row for each rank, of which this one's holds its count, mean and variance by channel."""
    axis = _channel_axis("batch_norm", x, data_format)
    rows = jnp.moveaxis(x, axis, 0).reshape(x.shape[axis], -1).astype(jnp.promote_types(x.dtype, jnp.float32))
    count = rows.shape[1]
    mean = rows.sum(1) / max(count, 1)
    variance = jnp.square(rows - mean[:, None]).sum(1) / max(count, 1)
    own = jnp.stack([jnp.full_like(mean, count), mean, variance])
    return jnp.zeros((ranks, *own.shape), own.dtype).at[rank].set(own)


@op
def _normalize(
    x: Array,
    table: Array,
    running_mean: Array,
    running_variance: Array,
    weight: Array | None,
    bias: Array | None,
    momentum: Scalar,
    epsilon: float,
    data_format: str,
) -> tuple[Array, Array, Array]:
    axis = _channel_axis("batch_norm", x, data_format)
    _check_inputs("batch_norm", x, x.shape[axis], mean=running_mean, weight=weight, bias=bias)
    counts, means, variances = table.swapaxes(0, 1)
    shares = lax.stop_gradient(counts / jnp.maximum(counts.sum(0), 1))
    mean = (shares * means).sum(0)
    variance = (shares * (variances + jnp.square(means - mean))).sum(0)
    y = (x - _along(mean, x, axis)) * lax.rsqrt(_along(variance, x, axis) + epsilon)
    new_mean, new_variance = (
        (momentum * old + (1 - momentum) * lax.stop_gradient(new)).astype(old.dtype)
        for old, new in ((running_mean, mean), (running_variance, variance))
    )
    return _affine(y, weight, bias, axis).astype(x.dtype), new_mean, new_variance


@interception.without_policy  # the statistics stay in float32, and the result has the dtype of `x`
def sync_batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_variance: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    momentum: float,
    epsilon: float,
    data_format: str,
) -> Tensor:
    """`batch_norm` in training, as if the ranks' batches, which may differ in size, were one."""
    table = _SumOverRanks.apply(_own_moments(x, data_format, _job.rank(), _job.world_size()))
    y, mean, variance = _normalize(
        x, table, running_mean, running_variance, weight, bias, momentum, epsilon, data_format
    )
    mutation.assign(running_mean, mean)
    mutation.assign(running_variance, variance)
    return y  # type: ignore[no-any-return]
