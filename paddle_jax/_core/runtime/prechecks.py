"""Checks that NumPy can settle ahead of their step, which then reuses its memory and waits for no device.

Those are the checks of indices that were computed from integers on the host, as positions and shifted labels are.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .. import dtypes, place
from ..backends.devices import NUMPY
from ..backends.protocol import Run
from ..base.cache import Cache
from ..ir.plan import Graph
from ..passes.blocks import Piece, piece_of
from .recording import Recording

_MOST_BYTES = 16 << 20


class _Precheck(NamedTuple):
    piece: Piece
    # None if it takes floats, whose sums XLA may round another way, or is no small part of a step.
    run: Run | None


_known: Cache[Graph, _Precheck] = Cache(64)


def _prepared(graph: Graph) -> _Precheck:
    nodes = graph.live_nodes()
    piece, kernels = piece_of(graph, nodes, set(graph.outputs)), [node[0] for node, _ in nodes]
    is_exact = all(each.dtype not in dtypes.INEXACT for kernel in kernels for each in kernel.outputs)
    is_small = sum(kernel.output_bytes for kernel in kernels) <= _MOST_BYTES
    return _Precheck(piece, NUMPY.cold(piece.graph, is_new=True) if is_exact and is_small else None)


def all_pass(recording: Recording) -> bool:
    """Whether every check that waits is known to pass."""
    pending = tuple(sorted({each.evidence.slot for each in recording.guards if each.evidence.data is None}))
    graph = Graph(tuple(recording.nodes), pending, ())
    piece, run = _known.add(graph, lambda: _prepared(graph))
    inputs = [recording.leaves[~slot] for slot in piece.inputs]
    if run is None or not (place.traits().on_host or all(type(each) is np.ndarray for each in inputs)):
        return False
    found = dict(zip(piece.outputs, run(inputs)))
    return not any(
        diagnose(np.asarray(found[evidence.slot] if evidence.data is None else evidence.data))
        for _, evidence, diagnose, _ in recording.guards
    )
