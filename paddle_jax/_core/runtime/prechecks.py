"""Checks that NumPy can settle ahead of their step, which then reuses its memory and waits for no device.

Those are the checks of indices that were computed from integers on the host, as positions and shifted labels are.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import dtypes, place
from ..backends.numpy import interpreted
from ..backends.protocol import Run
from ..base.cache import Cache
from ..ir.plan import Graph, make_plan
from .recording import Recording, first_error

_MOST_ELEMENTS = 1 << 22
# Among more nodes than this, floats mean that a model has run. A captured function is one node.
_FEW_NODES = 8


class _Precheck(NamedTuple):
    leaves: Sequence[int] = ()
    # None if it takes floats, whose sums XLA may round another way, or is no small part of a step.
    run: Run | None = None


_known: Cache[Graph, _Precheck] = Cache(64)


def _prepared(graph: Graph) -> _Precheck:
    nodes = graph.live_nodes()
    if len(nodes) > _FEW_NODES and any(x.dtype in dtypes.INEXACT for node, _ in nodes for x in node[0].outputs):
        return _Precheck()
    plan = make_plan(graph, for_host=True)
    kinds = [x for step in plan.routine.steps for x in (*step.instruction.operands, *step.instruction.results)]
    if any(x.dtype in dtypes.INEXACT or math.prod(x.shape) > _MOST_ELEMENTS for x in kinds):
        return _Precheck()
    return _Precheck(plan.leaves, interpreted(plan))


def all_pass(recording: Recording) -> bool:
    """Whether every check that waits is known to pass."""
    graph = recording.evidence()
    used, run = _known.add(graph, lambda: _prepared(graph))
    if run is None or not (place.traits().on_host or all(type(recording.leaves[i]) is np.ndarray for i in used)):
        return False
    return first_error(recording.guards, dict(zip(graph.outputs, run(recording.leaves)))) is None
