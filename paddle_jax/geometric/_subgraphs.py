"""Sampling and renumbering of graphs. The sizes of the results depend on values, so this runs on NumPy.

A graph is in CSC form: the neighbours of node `n` are `row[colptr[n] : colptr[n + 1]]`.
"""

from collections.abc import Sequence

import numpy as np

from .._core import dtypes, random
from .._core.access import array_of
from .._core.base.recorder import current
from .._core.dispatch.convert import from_host
from .._core.dispatch.registry import api
from .._core.tensor import Tensor


def read_integers(name: str, x: Tensor) -> np.ndarray:
    array = array_of(x)
    if array.dtype not in dtypes.INTEGERS or (array.ndim != 1 and array.shape[1:] != (1,)):
        raise ValueError(
            f"(InvalidArgument) `{name}` must be a vector of integers, got {array.dtype}{x.shape[:]}."
        )
    return array.ravel()


def runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each start, of each length, joined."""
    return np.arange(lengths.sum()) + np.repeat(starts - lengths.cumsum() + lengths, lengths)


def renumbered(nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct nodes in order of first appearance, and where each of `nodes` is among them."""
    distinct, first, inverse = np.unique(nodes, return_index=True, return_inverse=True)
    order = first.argsort()
    return distinct[order], order.argsort()[inverse].astype(nodes.dtype)


@api
def reindex_heter_graph(
    x: Tensor, neighbors: Sequence[Tensor], count: Sequence[Tensor], value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None, name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:  # fmt: skip
    """`reindex_graph` for several kinds of edges, joined in order, with one numbering."""
    centres = read_integers("x", x)
    found = np.concatenate([read_integers("neighbors", each) for each in neighbors]).astype(centres.dtype)
    counts = np.concatenate([read_integers("count", each) for each in count])
    is_example = not current.top.has_values  # a Program learns the results' types from made-up values
    if not is_example and (counts.sum() != len(found) or len(counts) % max(len(centres), 1)):
        raise ValueError(
            f"(InvalidArgument) `count` must share {len(found)} neighbours among {len(centres)} nodes, but has "
            f"{len(counts)} entries that add up to {counts.sum()}."
        )
    nodes, numbers = renumbered(np.concatenate([centres, found]))
    targets = np.resize(np.resize(numbers[: len(centres)], len(counts)).repeat(counts), len(found))
    return from_host(numbers[len(centres) :]), from_host(targets), from_host(nodes)


@api
def reindex_graph(
    x: Tensor, neighbors: Tensor, count: Tensor, value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None, name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:  # fmt: skip
    """Number the nodes `x`, then their `neighbors`, from 0. Gives the edges' sources, targets, and the old ids.

    The buffers are Paddle's scratch space, which is not needed.
    """
    return reindex_heter_graph(x, [neighbors], [count])


def sampled_edges(
    row: Tensor, colptr: Tensor, nodes: np.ndarray, most: int, weights: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """The positions in `row` of up to `most` edges for each node, drawn without replacement, and their counts."""
    offsets = read_integers("colptr", colptr)
    if nodes.size and not 0 <= nodes.min() <= nodes.max() < len(offsets) - 1:
        raise ValueError(f"(InvalidArgument) The nodes must be in [0, {len(offsets) - 1}).")
    starts, degrees = offsets[nodes], offsets[nodes + 1] - offsets[nodes]
    if (degrees < 0).any() or (starts < 0).any() or (starts + degrees > row.size).any():
        raise ValueError(
            f"(InvalidArgument) `colptr` must rise from 0 to at most {row.size}, the length of `row`."
        )
    edges = runs(starts, degrees)
    if most < 0 or (degrees <= most).all():
        return edges, degrees
    # Each edge has a clock that runs at the rate of its weight. The first to ring are chosen.
    clocks = np.random.default_rng(random.next_key()).standard_exponential(len(edges))
    with np.errstate(divide="ignore"):
        clocks = clocks if weights is None else clocks / weights[edges]
    order = np.lexsort((clocks, np.arange(len(nodes)).repeat(degrees)))
    counts = np.minimum(degrees, most)
    return edges[np.sort(order[runs(degrees.cumsum() - degrees, counts)])], counts


def edge_values(name: str, given: Tensor | None, row: Tensor) -> np.ndarray:
    if given is None or given.size < row.size:
        raise ValueError(
            f"(InvalidArgument) `{name}` must be a Tensor with an entry for each of {row.size} edges."
        )
    return array_of(given).ravel()


def _neighbors(
    row: Tensor, colptr: Tensor, nodes: Tensor, most: int, weights: np.ndarray | None, ids: np.ndarray | None
) -> tuple[Tensor, ...]:
    edges, counts = sampled_edges(row, colptr, read_integers("input_nodes", nodes), most, weights)
    found = from_host(read_integers("row", row)[edges]), from_host(counts.astype(dtypes.INT32))
    return found if ids is None else (*found, from_host(ids[edges]))


@api
def sample_neighbors(
    row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_size: int = -1, eids: Tensor | None = None,
    return_eids: bool = False, perm_buffer: Tensor | None = None, name: str | None = None,
) -> tuple[Tensor, ...]:  # fmt: skip
    """Up to `sample_size` neighbours of each node, how many each got, and if asked the `eids` of those edges."""
    return _neighbors(
        row, colptr, input_nodes, sample_size, None, edge_values("eids", eids, row) if return_eids else None
    )


@api
def weighted_sample_neighbors(
    row: Tensor, colptr: Tensor, edge_weight: Tensor, input_nodes: Tensor, sample_size: int = -1,
    eids: Tensor | None = None, return_eids: bool = False, name: str | None = None,
) -> tuple[Tensor, ...]:  # fmt: skip
    """`sample_neighbors`, where each next edge is drawn in proportion to `edge_weight`."""
    weights, ids = (
        edge_values("edge_weight", edge_weight, row),
        edge_values("eids", eids, row) if return_eids else None,
    )
    return _neighbors(row, colptr, input_nodes, sample_size, weights, ids)
