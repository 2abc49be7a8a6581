"""What the runtime asks of whatever runs a graph."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import jax
import numpy as np

from ..ir.plan import Graph
from .xla.executable import Executable

Data: TypeAlias = np.ndarray | jax.Array
# From a graph's leaves to its outputs.
Run: TypeAlias = Callable[[Sequence[Data]], list[Data]]
# Runs a compile, and counts it.
Build: TypeAlias = Callable[[Callable[[], Executable]], Executable]


class Work(NamedTuple):
    """How much there is to do: NumPy's time, the primitives, and the part of that time spent in products."""

    seconds: float
    steps: int
    products: float
    # Equal kernels share machine code. These count each once: its primitives, and whether it gives an output.
    distinct_steps: int
    distinct_outputs: int
    outputs: int = 1
    # The part of NumPy's time that goes to elementwise steps and sums.
    loops: float = 0.0
    # A part of `products`.
    convolutions: float = 0.0


def work_of(graph: Graph) -> Work:
    nodes, kept, cost = graph.live_nodes(), set(graph.outputs), graph.cost()
    distinct = sum(kernel.cost.steps for kernel in {node[0] for node, _ in nodes})
    delivering = {node[0] for node, outputs in nodes if not kept.isdisjoint(outputs)}
    products, loops, convolutions = (
        1e-12 * each for each in (cost.in_products, cost.in_loops, cost.in_convolutions)
    )
    return Work(cost.seconds, cost.steps, products, distinct, len(delivering), len(kept), loops, convolutions)


class Costs(NamedTuple):
    """What compiling some work would take and give, in seconds."""

    compile: float
    # What a program loses that goes on beside the compile.
    beside: float
    # The share of a cold run that is saved, less `call` for each run.
    gain: float
    call: float
    # Whether cold runs take the cores and the memory that the compile needs.
    competes: bool


class Backend(Protocol):
    """One device and the ways to compute on it. `traits.py` has what tracing and lowering must know of it."""

    def cold(self, graph: Graph, is_new: bool) -> Run:
        """A way to run `graph` with no compile of its own. One that `is_new` may well never come again."""

    def shared_program(
        self, graph: Graph, unshared: Callable[[], Collection[int]], build: Build
    ) -> Executable | None:
        """A program for one run of `graph`, which also serves others. It may overwrite the `unshared()` leaves."""

    def needs_program(self, graph: Graph) -> bool:
        """Whether even one cold run would take too long, too much memory, or more compiling."""

    def costs(self, work: Work) -> Costs: ...

    def builder(self, graph: Graph, unshared: Collection[int], key: str | None) -> Callable[[], Executable]:
        """A compile, for any thread to run. Its program may overwrite the `unshared` leaves."""

    def recall(self, key: str) -> Executable | None:
        """What an earlier process built under `key`."""

    def put(self, data: Data) -> Data:
        """`data` on this device; itself if it is there."""

    def keeps(self, array: np.ndarray) -> bool:
        """Whether a host array that is used again and again should move here for good."""

    def surely_fits(self, size: int) -> bool:
        """Whether `size` more bytes can be had."""
