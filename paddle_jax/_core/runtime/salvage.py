"""After a graph has failed as a whole, runs it op by op, so that only what depends on the fault is lost."""

from __future__ import annotations

from typing import Any

import jax
import numpy as np

from ..base import interrupts
from ..ir.plan import Graph
from ..passes.lifetimes import with_last_uses
from . import scheduler
from .recording import Recording


def _ran_out(error: Exception) -> bool:
    return isinstance(error, MemoryError) or "RESOURCE_EXHAUSTED" in str(error) or "Out of memory" in str(error)


def run(recording: Recording, graph: Graph) -> tuple[dict[int, Any], dict[int, Exception]]:
    """By slot, the arrays that could be computed, and the error of each that could not.

    Paddle would have stopped at an op that runs out of memory, so no write after such a one is made.
    """
    computed = {~leaf: data for leaf, data in enumerate(recording.leaves)}
    failures: dict[int, Exception] = {}
    writes = recording.writes()
    written = {slot for _, slot, _ in writes}
    kept = [before for *_, before in writes if isinstance(before, int)]
    exhausted: Exception | None = None
    for (kernel, *inputs), outputs, dead in with_last_uses(graph, kept):
        error = next((failures[slot] for slot in inputs if slot in failures), None)
        if error is None and not written.isdisjoint(outputs):
            error = exhausted
        if error is None:
            try:
                results = scheduler.Job(Graph.of(kernel)).interpret([computed[slot] for slot in inputs])
                computed.update(zip(outputs, jax.block_until_ready(results)))
            except Exception as raised:
                if interrupts.is_intrusion(raised):
                    raise
                error = raised
                if _ran_out(raised):  # without its traceback, which holds arrays
                    error = exhausted = MemoryError(f"(ResourceExhausted) Out of memory. {raised}")
                error.add_note(f"Raised by `{kernel.name}`; PADDLE_JAX_ENGINE=immediate shows the line.")
        for slots, evidence, diagnose, _ in recording.guards:
            if error is None and slots[0] in outputs:
                error = diagnose(np.asarray(computed[evidence.slot] if evidence.data is None else evidence.data))
        if error is not None:
            failures.update(dict.fromkeys(outputs, error))
        for slot in dead:
            computed.pop(slot, None)
    return computed, failures
