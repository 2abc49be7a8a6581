"""Checks of indices in a step that lies on a mesh or holds collectives, settled ahead of it.

While a check waits, a step may overwrite none of its inputs, and must pass nothing on to another rank.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import numpy as np
from jax.sharding import PartitionSpec

from .. import dtypes
from ..backends.numpy import interpreted
from ..base import interrupts, meshes, peers, settings
from ..ir.plan import Graph, MeshLayout, make_plan
from ..passes import parts
from . import prechecks, scheduler, shared_mesh
from .recording import Recording, first_error


class _Evidence(NamedTuple):
    """The work behind the checks that wait: some `outputs` of `part`, which read its leaves `used`."""

    part: parts.Part
    outputs: tuple[int, ...]
    used: frozenset[int]
    takes_floats: bool
    takes_collectives: bool

    def by_slot(self, results: Sequence[Any]) -> dict[int, Any]:
        return dict(zip((self.part.slots[each] for each in self.outputs), results))


@functools.lru_cache(maxsize=64)
def _planned(graph: Graph) -> _Evidence:
    part = parts.cut(graph.live_nodes())
    plan = make_plan(Graph(part.nodes, outputs := part.positions(graph.outputs), ()))
    instructions = [step.instruction for step in plan.routine.steps]
    floats = any(kind.dtype in dtypes.INEXACT for each in instructions for kind in each.operands)
    collectives = any(each.primitive is peers.collective_p for each in instructions)
    return _Evidence(part, outputs, frozenset(plan.leaves), floats, collectives)


def pass_on_this_rank(recording: Recording) -> bool:
    """`prechecks.all_pass`, for a recording that may hold collectives."""
    return not _planned(recording.evidence()).takes_collectives and prechecks.all_pass(recording)


def raise_before_sending(recording: Recording) -> None:
    """Raise if a check fails that needs no other rank. Only a captured function brings one before a collective."""
    work = _planned(recording.evidence())
    if work.takes_collectives:
        return
    arrays, results = parts.arrays_at(work.part.inputs, recording.leaves, {}), list[Any]()
    if work.outputs:  # by a plan: a cold run would take the function whole, with its collectives
        job = scheduler.job_for(graph := work.part.graph(work.outputs, arrays))
        executable = job.choose(set, is_needed=True) if settings.compiles() else None
        results = executable(arrays)[0] if executable else interpreted(make_plan(graph, for_host=True))(arrays)
    if error := first_error(recording.guards, work.by_slot(results)):
        raise error


def pass_on_mesh(recording: Recording) -> bool:
    """Whether the checks take only integers and pass, in a small program of their own that all ranks run."""
    assert recording.spread is not None
    mesh, work, progress = recording.spread.mesh, _planned(recording.evidence()), recording.progress
    ranks = peers.ranks_of(mesh)
    if work.takes_floats or progress.mesh_ops or progress.error or jax.process_index() not in ranks:
        return False
    if not work.outputs or any(each.evidence.data is not None for each in recording.guards):
        return False
    arrays = parts.arrays_at(work.part.inputs, recording.leaves, {})
    forms = tuple(map(meshes.form_of, arrays))
    dense = {leaf: np.asarray(arrays[leaf]) for leaf in sorted(work.used) if forms[leaf] is None}
    arrays = [dense.get(leaf, each) for leaf, each in enumerate(arrays)]
    layout = MeshLayout(mesh, forms, (PartitionSpec(),) * len(work.outputs))
    job = scheduler.job_for(work.part.graph(work.outputs, arrays)._replace(layout=layout))
    with interrupts.HeldSignals():  # the other ranks count on what this one has agreed to
        if len(ranks) > 1:
            own = [
                work.part.outline,
                work.outputs,
                shared_mesh.digest(forms),
                *map(meshes.checksum, dense.values()),
            ]
            try:
                offers = peers.job.offer(ranks, [own])
            except peers.CollectiveError as error:
                progress.error = error
                return False
            if not offers or offers.count(offers[0]) < len(offers):
                return False
        executable = job.choose(set, is_needed=True)
        assert executable is not None
        results, _ = executable(arrays)
        scheduler.stats.compiled_runs += 1
    return first_error(recording.guards, work.by_slot(results)) is None
