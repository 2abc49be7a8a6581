"""Sorting tokens by the experts that they are routed to, and back."""

from collections.abc import Sequence

import jax.numpy as jnp
import numpy as np

from ..._core import dtypes
from ..._core.dispatch.checks import in_bounds, require
from ..._core.dispatch.op import Array, Ints, op
from ..._core.dispatch.registry import api
from ..._core.tensor import Tensor

__all__ = ["moe_permute", "moe_unpermute"]


def _rows(table: Array, positions: Array) -> Array:
    """The rows at `positions`, and zeros for -1."""
    return jnp.concatenate([table, jnp.zeros((1, *table.shape[1:]), table.dtype)])[positions]


@op
def _permuted(x: Array, scale: Array | None, routes: Array, probs: Array, starts: Ints, total: int) -> Array:
    experts = len(starts) - 1
    hits = routes[:, :, None] == jnp.arange(experts)
    chosen = hits.any(1)
    row_map = jnp.where(chosen, np.array(starts[:-1]) + chosen.cumsum(0) - 1, -1).astype(dtypes.INT32)
    pairs = (
        jnp.full(total, -1).at[jnp.where(chosen, row_map, total).ravel()].set(jnp.arange(chosen.size), mode="drop")
    )
    tokens, owners = pairs // experts, jnp.where(pairs < 0, -1, pairs % experts).astype(dtypes.INT32)
    weights = _rows((hits * probs[:, :, None]).sum(1).ravel(), pairs)
    scales = jnp.zeros((0,), dtypes.FLOAT32) if scale is None else _rows(scale, tokens)
    fits = (row_map < np.minimum(starts[1:], total)).all()
    return _rows(x, tokens), row_map, weights, scales, owners, fits


@api
def moe_permute(
    hidden_states: Tensor, scale: Tensor | None, expert_routemap_topk: Tensor, expert_prob_topk: Tensor,
    num_experts: int, tokens_per_expert: list[int], padding_alignment: int, do_gather: bool = True,
    using_ue8m0_scale: bool = False, return_expert_indices: bool = False, override_buffer_size: int = -1,
    name: str | None = None,
) -> Sequence[Tensor]:  # fmt: skip
    """Each expert's tokens in order, followed by zeros up to a multiple of `padding_alignment`.

    It returns those rows (none without `do_gather`), each token's row for each expert or -1, and the rows'
    probabilities and scales; with `return_expert_indices`, also their experts. A route of -1 leads nowhere.
    """
    if len(tokens_per_expert) != num_experts or padding_alignment < 1:
        raise ValueError(f"moe_permute needs {num_experts} counts of tokens and a positive padding_alignment.")
    starts = np.cumsum([0, *(-(-count // padding_alignment) * padding_alignment for count in tokens_per_expert)])
    routes = in_bounds(expert_routemap_topk, -1, num_experts, "moe_permute: an expert", ValueError)
    total = int(starts[-1]) if override_buffer_size < 0 else override_buffer_size
    rows, row_map, weights, scales, owners, fits = _permuted(
        hidden_states, scale, routes, expert_prob_topk, starts, total
    )
    problem = ValueError("moe_permute: an expert has more tokens than there is room for.")
    results = (
        require(rows if do_gather else rows[:0], fits, problem),
        require(row_map, fits, problem),
        weights,
        scales,
    )
    return (*results, owners) if return_expert_indices else results


@op
def _unpermuted(x: Array, row_map: Array, routes: Array, probs: Array, wide: bool, weighted: bool) -> Array:
    positions = jnp.where(routes < 0, -1, jnp.take_along_axis(row_map, jnp.maximum(routes, 0), 1))
    terms, weights = _rows(x, positions), _rows(probs.ravel(), positions)
    terms = terms.astype(jnp.promote_types(x.dtype, dtypes.FLOAT32)) if wide else terms
    terms = terms * weights[..., None].astype(terms.dtype) if weighted else terms
    return terms.sum(1).astype(x.dtype), weights


@api
def moe_unpermute(
    hidden_states_unzipped: Tensor, zipped_expertwise_rowmap: Tensor, expert_routemap_topk: Tensor,
    token_prob_unzipped: Tensor, total_zipped_tokens: int, num_experts: int, using_mix_precision: bool = True,
    using_weighted_combine: bool = False, name: str | None = None,
) -> tuple[Tensor, Tensor]:  # fmt: skip
    """For each token, the sum of its rows from `moe_permute`, and the probability of each of its routes."""
    x, row_map = hidden_states_unzipped, zipped_expertwise_rowmap
    if row_map.shape != [total_zipped_tokens, num_experts]:
        raise ValueError(
            f"moe_unpermute: the row map must be {[total_zipped_tokens, num_experts]}, got {list(row_map.shape)}."
        )
    row_map = in_bounds(row_map, -1, len(x), "moe_unpermute: a row", ValueError)
    routes = in_bounds(expert_routemap_topk, -1, num_experts, "moe_unpermute: an expert", ValueError)
    return _unpermuted(x, row_map, routes, token_prob_unzipped, using_mix_precision, using_weighted_combine)  # type: ignore[no-any-return]
