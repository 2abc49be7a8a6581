"""Rules for sampling and renumbering graphs, whose functions work on the values of their tensors.

`graph_khop_sampler` has none, since Paddle's kernel corrupts memory when it is given a node twice.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._core.dtypes import FLOAT32, INT32, INT64
from .builder import Builder, Term, Type
from .primitives import order
from .rules import call_rule, need


def _joined(g: Builder, parts: Sequence[Term], dtype: Any) -> Term:
    return g.concat([each.reshape([each.size]).astype(dtype) for each in parts], 0)


@call_rule("geometric.reindex_heter_graph")
def _reindex(g: Builder, x: Term, neighbors: Sequence[Term], count: Sequence[Term]) -> Any:
    need(not g.is_frozen)
    nodes = _joined(g, [x, *neighbors], x.dtype)
    like = [Type([None], x.dtype), Type([None], INT64), Type(nodes.shape, INT64), Type([None], INT64)]
    wanted = dict.fromkeys(["return_index", "return_inverse", "return_counts", "is_sorted"], True)
    distinct, firsts, inverse, _ = g.op("unique", nodes, axis=[], dtype="int64", like=like, **wanted)
    by_appearance = order(g, firsts, 0)
    numbers = g.take(order(g, by_appearance, 0), inverse, 0).astype(x.dtype)
    ends = g.op("cumsum", _joined(g, count, INT64), 0)
    edges = g.arange(nodes.size - x.size)
    owners = g.op("searchsorted", ends, edges, right=True, like=edges) % x.size
    return numbers.cut(0, x.size, nodes.size), g.take(numbers, owners, 0), g.take(distinct, by_appearance, 0)


call_rule("geometric.reindex_graph")(lambda g, x, neighbors, count: _reindex(g, x, [neighbors], [count]))


@call_rule("geometric.sample_neighbors geometric.weighted_sample_neighbors")
def _sample(
    g: Builder, row: Term, colptr: Term, input_nodes: Term, sample_size: Any, eids: Any, return_eids: bool,
    edge_weight: Term | None = None,
) -> Any:  # fmt: skip
    need(not g.is_frozen and (not return_eids or eids.dtype == row.dtype))
    row, colptr, nodes = (_joined(g, [each], row.dtype) for each in (row, colptr, input_nodes))
    ids, like = eids if return_eids else None, [Type([None], row.dtype), Type(nodes.shape, INT32)]
    options = {"sample_size": sample_size, "return_eids": bool(return_eids), "like": [*like, like[0]]}
    if edge_weight is None:
        results = g.op("graph_sample_neighbors", row, colptr, nodes, ids, flag_perm_buffer=False, **options)
    else:
        weights = _joined(g, [edge_weight], FLOAT32)
        results = g.op("weighted_sample_neighbors", row, colptr, weights, nodes, ids, **options)
    return tuple(results[: 3 if return_eids else 2])
