"""The back end that needs no XLA: for a forked process, the mode "host", and a JAX that has no CPU device."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection

import numpy as np

from ..ir.plan import Graph, Plan, make_plan
from ..ir.value import quietly
from .host import Interpreter, in_turn
from .protocol import Build, Costs, Data, Run, Work
from .xla.executable import Executable

# For what libraries allocate beside XLA's own buffers.
MARGIN, SPARE_BYTES = 1.25, 16 << 20


def interpreted(plan: Plan) -> Run:
    interpreter, used = Interpreter(plan.routine), plan.leaves
    return lambda leaves: list(map(np.asarray, quietly(interpreter, [np.asarray(leaves[leaf]) for leaf in used])))


class Numpy:
    def cold(self, graph: Graph, is_new: bool) -> Run:
        if is_new:
            return lambda leaves: list(map(np.asarray, quietly(in_turn.run, graph, leaves)))
        return interpreted(make_plan(graph, for_host=True))

    def shared_program(
        self, graph: Graph, unshared: Callable[[], Collection[int]], build: Build
    ) -> Executable | None:
        return None

    def needs_program(self, graph: Graph) -> bool:
        return False

    def costs(self, work: Work) -> Costs:
        return Costs(math.inf, math.inf, 0.0, 0.0, competes=True)

    def builder(self, graph: Graph, unshared: Collection[int], key: str | None) -> Callable[[], Executable]:
        raise RuntimeError("XLA cannot run in a forked process, or on a device that JAX_PLATFORMS leaves out.")

    def recall(self, key: str) -> Executable | None:
        return None

    def put(self, data: Data) -> Data:
        return np.asarray(data)

    def keeps(self, array: np.ndarray) -> bool:
        return False

    def surely_fits(self, size: int) -> bool:
        try:
            np.empty(int(size * MARGIN) + SPARE_BYTES, np.uint8)  # never touched, so it costs addresses alone
        except MemoryError:
            return False
        return True
