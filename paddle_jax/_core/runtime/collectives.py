"""Runs a recording that holds collectives.

If the ranks have recorded the same step and it repeats, it is one XLA program with the collectives inside.
Otherwise each rank runs the pieces between them as it likes, and the ranks meet for each collective.
"""

from __future__ import annotations

import functools
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from jax.sharding import Mesh, PartitionSpec

from ..backends.xla import fingerprint
from ..backends.xla.executable import Executable
from ..base import peers, settings
from ..base.cache import Cache
from ..ir.kernel import Kernel
from ..ir.plan import Graph, MeshLayout, Node
from ..ir.routine import Routine, Step
from ..ir.value import ArrayType
from ..passes import parts
from . import scheduler
from .recording import Recording
from .together import Launch, forget_wholes

# All ranks wait for the compile. They do so once the step's pieces have taken this share of its time.
_PATIENCE = 0.25
_TURN = ArrayType(peers.TURN.shape, peers.TURN.dtype)


def _collectives_in(kernel: Kernel) -> list[Step]:
    steps = kernel.routine.steps if _TURN in kernel.outputs else ()
    return [each for each in steps if each.instruction.primitive is peers.collective_p]


class _Piece(NamedTuple):
    """Work of one rank alone, and the node that communicates after it."""

    part: parts.Part
    outputs: tuple[int, ...]
    then: tuple[Node, range] | None
    # The slots that nothing reads afterwards.
    dead: set[int]


class _Step:
    """What a rank remembers of a graph."""

    def __init__(self, graph: Graph, has_failed: bool) -> None:
        talking = {slots: found for node, slots in graph.numbered() if (found := _collectives_in(node[0]))}
        self.talking = list(talking)
        # Whether or not this rank wants their results, the others may.
        turns = [s for node, slots in graph.numbered() if slots in talking for s in _turns(node[0], slots)]
        self.graph = graph._replace(
            outputs=tuple(dict.fromkeys([*graph.outputs, *([] if has_failed else turns[-1:])]))
        )
        groups = {each.instruction.params["collective"].ranks for found in talking.values() for each in found}
        self.ranks: peers.Ranks | None = groups.pop() if len(groups) == 1 else None
        self.runs, self.spent = 0, 0.0
        # A bit for each leaf that the joint program overwrites, once there is one.
        self.donated: int | None = None

    @functools.cached_property
    def name(self) -> str | None:
        return fingerprint.of_kernels(self.graph)

    @functools.cached_property
    def pieces(self) -> list[_Piece]:
        runs: list[list[tuple[Node, range]]] = [[]]
        for node, slots in self.graph.live_nodes():
            runs[-1].append((node, slots))
            runs += [[]] if slots in self.talking else []
        pieces, wanted = list[_Piece](), set(self.graph.outputs)
        for run in reversed(runs):
            then = run.pop() if pieces else None
            part, sent = parts.cut(run), then[0][1:] if then else ()
            dead = {*sent, *part.inputs} - wanted
            wanted.update(sent)
            pieces.append(_Piece(part, part.positions(wanted), then, dead))
            wanted.update(part.inputs)
        return pieces[::-1]

    @functools.cached_property
    def _patience(self) -> float:
        job = scheduler.Job(self.graph)
        return 0 if job.backend.needs_program(self.graph) else _PATIENCE * job.costs.compile

    def is_due(self) -> bool:
        has_lasted = self.runs > 0 and self.spent >= self._patience
        return self.donated is not None or settings.mode == "compiled" or has_lasted


def _turns(kernel: Kernel, slots: range) -> list[int]:
    return [slot for slot, kind in zip(slots, kernel.outputs) if kind == _TURN]


_steps: Cache[tuple[Any, ...], _Step] = Cache(scheduler.MAX_REMEMBERED_NODES, lambda step: len(step.graph.nodes))


@functools.lru_cache(maxsize=256)
def _stretches(kernel: Kernel) -> list[tuple[Kernel, Step | None]]:
    """A kernel's routine in stretches, each with the collective that ends it."""
    whole, kinds = kernel.routine, dict(zip(kernel.routine.inputs, kernel.inputs))
    runs: list[list[Step]] = [[]]
    for step in whole.steps:
        kinds.update((v, ArrayType(a.shape, a.dtype)) for v, a in zip(step.outputs, step.instruction.results))
        runs[-1].append(step)
        runs += [[]] if step.instruction.primitive is peers.collective_p else []
    found, wanted = list[tuple[Kernel, Step | None]](), set(whole.outputs)
    for run in reversed(runs):
        then = run.pop() if found else None
        wanted.update(then.inputs if then else ())
        made, read = {v for step in run for v in step.outputs}, {v for step in run for v in step.inputs}
        inputs, outputs = sorted(read - made - whole.constants.keys()), sorted(made & wanted)
        stretch = Kernel(kernel.name, kernel.function, [kinds[each] for each in inputs])
        stretch.routine = Routine(steps=run, constants=whole.constants, size=whole.size).cut(inputs, outputs)
        stretch.set_outputs([kinds[each] for each in outputs])
        stretch.key = (kernel, len(found))
        found.append((stretch, then))
        wanted.update(inputs)
    return found[::-1]


def _communicate(kernel: Kernel, arrays: Sequence[Any]) -> list[Any]:
    """The results of a collective, or of a captured function that holds some."""
    known: dict[int, Any] = kernel.routine.constants | dict(zip(kernel.routine.inputs, arrays))
    for stretch, then in _stretches(kernel):
        if stretch.outputs:
            job = scheduler.job_for(Graph.of(stretch))
            known.update(zip(stretch.routine.outputs, job.run([known[each] for each in stretch.routine.inputs])))
        if then is not None:
            result = peers.job.run(then.instruction.params["collective"], known[then.inputs[0]])
            known.update(zip(then.outputs, (result, peers.TURN)))
    return [known[each] for each in kernel.routine.outputs]


@functools.lru_cache(maxsize=64)
def _layout(mesh: Mesh, leaves: int, donated: int, outputs: int) -> MeshLayout:
    whole = PartitionSpec()
    specs = tuple(whole if donated >> leaf & 1 else None for leaf in range(leaves))
    return MeshLayout(mesh, specs, (whole,) * outputs, is_per_rank=True)


def _joint(step: _Step, graph: Graph, recording: Recording) -> tuple[Launch | None, bool]:
    """The one program for all ranks, if they agree on it; and whether they have recorded the same."""
    assert step.ranks is not None
    donated = step.donated
    if donated is None:
        donated = sum(1 << leaf for leaf in recording.unshared_leaves())
    offers = peers.job.offer(
        step.ranks, [[step.name, graph.scalars, graph.subnormals], step.is_due(), f"{donated:x}"]
    )
    if not offers or step.name is None or any(each[0] != offers[0][0] for each in offers):
        return None, False
    if not any(each[1] for each in offers):
        return None, True
    for each in offers:
        donated &= int(each[2], 16)
    step.donated, mesh, count = donated, peers.job.mesh(step.ranks), len(recording.leaves)
    layout = _layout(mesh, count, donated, len(step.graph.outputs))
    job = scheduler.job_for(graph._replace(outputs=step.graph.outputs, layout=layout))
    return Launch(job, range(-1, ~count, -1), step.graph.outputs, ranks=mesh), True


def run(recording: Recording, graph: Graph, is_last: bool) -> tuple[Launch, Executable] | None:
    """Compute the outputs of `graph` into `recording.progress`.

    If this `is_last` in its flush, a final program is returned unrun, so that it may overwrite leaves.
    """
    progress, has_failed, is_alike = recording.progress, recording.progress.error is not None, False
    step = _steps.add((graph.nodes, graph.outputs, has_failed), lambda: _Step(graph, has_failed))
    if is_last and step.ranks is not None and settings.compiles() and not progress.collectives:
        launch, is_alike = _joint(step, graph, recording)
        if launch is not None:
            executable = launch.job.choose(lambda: range(len(recording.leaves)), is_needed=True)
            assert executable is not None
            return launch, executable
    forget_wholes()
    # After a failure, a rank can compute its own work again, but not what it has received.
    start, kept = time.perf_counter(), {*progress.computed, *(slot for slots in step.talking for slot in slots)}
    for part, outputs, then, dead in step.pieces:
        if outputs:
            job = scheduler.job_for(
                part.graph(outputs, parts.arrays_at(part.inputs, recording.leaves, progress.computed))
            )
            launch, ends = Launch(job, part.inputs, [part.slots[each] for each in outputs]), is_last and not then
            # The pieces of a step that is going to be compiled whole earn no programs of their own.
            unshared = functools.partial(launch.unshared, recording) if ends else set
            executable = job.executable if is_alike else job.choose(unshared)
            if ends and executable is not None and not is_alike:
                return launch, executable
            launch.run(recording, executable)
        if then is not None and then[1] not in progress.collectives:
            (kernel, *inputs), slots = then
            results = _communicate(kernel, parts.arrays_at(inputs, recording.leaves, progress.computed))
            progress.computed.update(zip(slots, results))
            progress.collectives.add(slots)
        for slot in dead - kept:
            progress.computed.pop(slot, None)
    step.runs, step.spent = step.runs + 1, step.spent + time.perf_counter() - start
    return None


def sends_unchecked(recording: Recording, graph: Graph) -> bool:
    """Whether a collective that is yet to take place follows from a check that waits."""
    unchecked = graph.descendants(slot for guard in recording.guards for slot in guard.slots)
    waiting = (slots for node, slots in graph.numbered() if _collectives_in(node[0]))
    return any(
        slots not in recording.progress.collectives and not unchecked.isdisjoint(slots) for slots in waiting
    )


def lost(recording: Recording, graph: Graph) -> set[int]:
    """The slots that follow from a collective which has not taken place."""
    talking = [slots for node, slots in graph.numbered() if _collectives_in(node[0])]
    return graph.descendants(s for slots in talking if slots not in recording.progress.collectives for s in slots)
