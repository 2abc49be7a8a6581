"""Routing tokens to a mixture of experts and back. Every shape is fixed, so a step stays one program."""

import itertools
from collections.abc import Sequence

import jax.numpy as jnp
import numpy as np
from jax import lax

from .... import ops
from ...._core import dtypes
from ...._core.dispatch import checks
from ...._core.dispatch.op import Array, op
from ...._core.dispatch.registry import api
from ...._core.dtypes import DTypeLike
from ...._core.tensor import Tensor

__all__ = [
    "batched_gemm",
    "build_src_rank_and_local_expert_id",
    "cal_aux_loss",
    "expand_modality_expert_id",
    "int_bincount",
    "moe_combine",
    "moe_gate_dispatch",
]


@op
def moe_gate_dispatch(
    x: Array,
    gate_logits: Array,
    corr_bias: Array | None,
    k: int,
    capacity: int,
    use_pad: bool,
    name: str | None = None,
) -> tuple[Array, Array, Array, Array, Array]:
    """Send each row of `x` to the `k` experts with the highest `gate_logits + corr_bias`.

    Returns the rows by expert, their gate values `[rows, k]`, where each went `[k, rows]`, the running count per
    expert, and the experts `[rows, k]`. With `use_pad` every expert has `capacity` rows: first choices are served
    first, and a choice that does not fit gets weight 0 and place 0.
    """
    if x.ndim != 2 or gate_logits.ndim != 2 or len(x) != len(gate_logits) or not 0 < k <= gate_logits.shape[1]:
        raise ValueError(
            "(InvalidArgument) moe_gate_dispatch takes x [rows, features] and gate_logits [rows, k or more], "
            f"got {list(x.shape)} and {list(gate_logits.shape)} for k={k}."
        )
    rows, experts = gate_logits.shape
    chosen = lax.top_k(gate_logits if corr_bias is None else gate_logits + corr_bias, k)[1]
    weights, wanted = jnp.take_along_axis(gate_logits, chosen, 1), chosen.T.ravel()
    queued = jnp.cumsum(wanted[:, None] == jnp.arange(experts), 0, dtype=dtypes.INT32)
    turn, counts = queued[jnp.arange(k * rows), wanted] - 1, jnp.bincount(wanted, length=experts)
    ends = jnp.cumsum(counts)
    total = experts * capacity if use_pad else k * rows
    place = turn + (wanted * capacity if use_pad else (ends - counts)[wanted])
    fits = turn < (capacity if use_pad else total)
    y = jnp.zeros((total, x.shape[1]), x.dtype)
    y = y.at[jnp.where(fits, place, total)].add(jnp.tile(x, (k, 1)), mode="drop")
    place = jnp.where(fits, place, 0).reshape(k, rows).astype(dtypes.INT32)
    weights = jnp.where(fits.reshape(k, rows).T, weights, 0)
    return y, weights, place, ends.astype(dtypes.INT64), chosen.astype(dtypes.INT32)


@op
def _combine(x: Array, weights: Array, places: Array) -> Array:
    return (x[places.reshape(weights.shape)] * weights[..., None]).sum(1).astype(x.dtype)


@api
def moe_combine(x: Tensor, combine_weights: Tensor, scatter_index: Tensor, name: str | None = None) -> Tensor:
    """For each token, the weighted sum of its `k` rows of `x`. `scatter_index` is read as `[tokens, k]`."""
    return _combine(x, combine_weights, checks.in_bounds(scatter_index, 0, len(x), "scatter_index"))  # type: ignore[no-any-return]


@op
def cal_aux_loss(
    gate_prob: Array,
    dispatch_mask: Array,
    tokens_mask: Array | None,
    dispatch_tokens_mask: Array | None,
    num_experts: int,
    use_group: bool,
    moe_k: int,
    clip_min: float,
    name: str | None = None,
) -> tuple[Array, Array, Array]:
    """The load-balancing loss, the number of tokens, and the share of them that each expert got."""
    dtype = gate_prob.dtype
    counted = tokens_mask if dispatch_tokens_mask is None else dispatch_tokens_mask
    tokens = jnp.asarray(gate_prob.size / num_experts, dtype) if counted is None else counted.astype(dtype).sum()
    tokens = lax.stop_gradient(tokens)
    divisor = jnp.maximum(tokens, clip_min)
    shares = lax.stop_gradient(dispatch_mask.reshape(-1, gate_prob.shape[1]).sum(0).astype(dtype) / divisor)
    loss = (gate_prob.sum(0) * shares).sum() * (num_experts / moe_k if use_group else num_experts) / divisor
    if (
        tokens_mask is not None
        and dispatch_tokens_mask is not None
        and len(dispatch_tokens_mask) != len(gate_prob)
    ):
        # This rescales the value, but not the gradient.
        loss += lax.stop_gradient(loss * (tokens / jnp.maximum(tokens_mask.astype(dtype).sum(), clip_min) - 1))
    return loss, divisor, shares


@op(differentiable=False)
def int_bincount(x: Array, low: int, high: int, dtype: DTypeLike | None = None, name: str | None = None) -> Array:
    """How often each of `low` to `high - 1` occurs. Other values are not counted."""
    if x.dtype not in dtypes.INTEGERS or high <= low:
        raise ValueError(f"(InvalidArgument) int_bincount needs integers and low < high, got {low} and {high}.")
    bins = jnp.where((x >= low) & (x < high), x - low, high - low).ravel()
    return jnp.zeros(high - low, dtypes.as_numpy(dtype or x.dtype)).at[bins].add(1, mode="drop")


@op(differentiable=False)
def expand_modality_expert_id(
    expert_id: Array,
    num_expert_per_modality: int,
    group_size: int,
    modality_offset: int,
    is_group_expert: bool,
    name: str | None = None,
) -> Array:
    """Number one modality's experts among all, where each rank holds a run for each of two modalities."""
    if is_group_expert:
        expert_id = expert_id + group_size * jnp.arange(expert_id.shape[-1], dtype=expert_id.dtype)
    if num_expert_per_modality <= 0:
        return expert_id
    return expert_id + (expert_id // num_expert_per_modality + modality_offset) * num_expert_per_modality


@api
def build_src_rank_and_local_expert_id(
    expert_num_global_tensor: Tensor,
    expert_num_global: Sequence[int],
    num_local_experts: int,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """For tokens sorted by expert, given their number for each: the rank that holds it, and its index there."""
    experts = np.repeat(np.arange(len(expert_num_global), dtype=np.int32), expert_num_global)
    return ops.to_tensor(experts // num_local_experts), ops.to_tensor(experts % num_local_experts)


@api
def batched_gemm(
    lhs: Tensor, rhs: Tensor, batch_sizes: Sequence[int], trans_lhs: bool = False, trans_rhs: bool = False
) -> Tensor:
    """Each run of rows of `lhs` times its own matrix of `rhs`; with `trans_lhs`, `run.T @ run of rhs`, stacked."""
    if sum(batch_sizes) != len(lhs):
        raise ValueError(
            f"(InvalidArgument) batch_sizes add up to {sum(batch_sizes)}, but lhs has {len(lhs)} rows."
        )
    runs = list(itertools.starmap(slice, itertools.pairwise(itertools.accumulate(batch_sizes, initial=0))))
    if trans_lhs:
        return ops.stack([ops.matmul(lhs[run], rhs[run], True, trans_rhs) for run in runs])  # type: ignore[no-any-return]
    return ops.concat([ops.matmul(lhs[run], rhs[i], False, trans_rhs) for i, run in enumerate(runs)])  # type: ignore[no-any-return]
