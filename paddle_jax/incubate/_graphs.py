"""The older spellings of `paddle.geometric`, and the sampler of several hops that only they have."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import geometric
from .._core.dispatch.convert import from_host
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ..geometric import segment_max, segment_mean, segment_min, segment_sum
from ..geometric._subgraphs import edge_values, read_integers, renumbered, sampled_edges

__all__ = [
    "graph_khop_sampler", "graph_reindex", "graph_sample_neighbors", "graph_send_recv", "segment_max",
    "segment_mean", "segment_min", "segment_sum",
]  # fmt: skip


def graph_send_recv(
    x: Tensor, src_index: Tensor, dst_index: Tensor, pool_type: str = "sum", out_size: Any = None,
    name: str | None = None,
) -> Tensor:  # fmt: skip
    """`geometric.send_u_recv`."""
    return geometric.send_u_recv(x, src_index, dst_index, pool_type, out_size)


def graph_reindex(
    x: Tensor, neighbors: Tensor, count: Tensor, value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None, flag_buffer_hashtable: bool = False, name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:  # fmt: skip
    """`geometric.reindex_graph`."""
    if flag_buffer_hashtable and (value_buffer is None or index_buffer is None):
        raise ValueError("`flag_buffer_hashtable` needs `value_buffer` and `index_buffer`.")
    return geometric.reindex_graph(x, neighbors, count)


def graph_sample_neighbors(
    row: Tensor, colptr: Tensor, input_nodes: Tensor, eids: Tensor | None = None,
    perm_buffer: Tensor | None = None, sample_size: int = -1, return_eids: bool = False,
    flag_perm_buffer: bool = False, name: str | None = None,
) -> tuple[Tensor, ...]:  # fmt: skip
    """`geometric.sample_neighbors`."""
    if flag_perm_buffer and perm_buffer is None:
        raise ValueError("`flag_perm_buffer` needs `perm_buffer`.")
    return geometric.sample_neighbors(row, colptr, input_nodes, sample_size, eids, return_eids)


@api
def graph_khop_sampler(
    row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_sizes: Sequence[int],
    sorted_eids: Tensor | None = None, return_eids: bool = False, name: str | None = None,
) -> tuple[Tensor, ...]:  # fmt: skip
    """Sample neighbours, then theirs, with one of `sample_sizes` for each hop, and renumber the nodes.

    Gives columns of the edges' sources and targets, the old ids, the new ids of `input_nodes`, and if asked the
    `sorted_eids` of the edges.
    """
    ids = edge_values("sorted_eids", sorted_eids, row) if return_eids else None
    neighbors, given = read_integers("row", row), read_integers("input_nodes", input_nodes)
    first, given_numbers = renumbered(given)
    frontier, frontiers, edges, targets = first, [first], [np.zeros(0, np.int64)], [given[:0]]
    for most in sample_sizes:
        chosen, counts = sampled_edges(row, colptr, frontier, most)
        frontiers.append(frontier)
        edges.append(chosen)
        targets.append(frontier.repeat(counts))
        frontier = np.setdiff1d(neighbors[chosen], frontier)
    chosen, visited = np.concatenate(edges), np.concatenate(frontiers)
    nodes, numbers = renumbered(np.concatenate([visited, neighbors[chosen], *targets]))
    source, target = numbers[len(visited) :].reshape(2, len(chosen), 1)
    results = [source, target, nodes, given_numbers]
    return tuple(map(from_host, results if ids is None else [*results, ids[chosen]]))
