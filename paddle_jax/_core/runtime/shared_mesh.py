"""Runs the part of a recording that lies on a mesh of several processes.

The ranks record the same ops on it, but one may flush earlier than the others, to read a value. So they go in
rounds: each is one program for as many ops as all of them have, and gives every result that any of them wants.
"""

from __future__ import annotations

import functools
import zlib
from collections.abc import Collection, Sequence
from typing import Any

import jax
import numpy as np
from jax.sharding import PartitionSpec

from ..backends.xla.executable import Executable
from ..base import meshes, packing, peers
from ..ir.plan import Graph, MeshLayout, Node
from ..passes import parts
from . import collectives, scheduler
from .recording import Recording
from .together import Launch

_WHAT = "ops on dist tensors"
# A dense input up to this size travels with the agreement, and a larger one only if its checksums differ.
_SMALL_BYTES = 64


class _Ops:
    """The nodes of a recording that lie on its mesh."""

    def __init__(self, nodes: tuple[Node, ...], slots: frozenset[int]) -> None:
        self.numbered = [each for each in Graph(nodes, (), ()).numbered() if each[1] and each[1][0] in slots]
        self.dense_inputs = {s for node, _ in self.numbered for s in node[1:] if s >= 0 and s not in slots}
        self.part = functools.cache(lambda start, stop, apart: parts.cut(self.numbered[start:stop], apart))


_ops_of = functools.lru_cache(maxsize=64)(_Ops)


@functools.lru_cache(maxsize=1024)
def _listed(spec: PartitionSpec) -> list[Any]:
    return [None if each is None else list(packing.axes_of(each)) for each in spec]


def _spec(listed: Sequence[Any]) -> PartitionSpec:
    return PartitionSpec(*(each and (each[0] if len(each) == 1 else tuple(each)) for each in listed))


@functools.lru_cache(maxsize=64)
def digest(forms: tuple[Any, ...]) -> int:
    return zlib.crc32(repr([_listed(each) if type(each) is PartitionSpec else each for each in forms]).encode())


def _summary(array: np.ndarray) -> str | int:
    return array.tobytes().hex() if array.nbytes <= _SMALL_BYTES else meshes.checksum(array)


def _first_ranks(array: np.ndarray, summaries: Sequence[Any], ranks: peers.Ranks) -> np.ndarray:
    """A dense input stands for a replicated tensor, so all ranks must take the same."""
    if summaries.count(summaries[0]) == len(summaries):
        return array
    if isinstance(summaries[0], str):
        return np.frombuffer(bytes.fromhex(summaries[0]), array.dtype).reshape(array.shape)
    return peers.job.first_of(ranks, array)


def _round(recording: Recording, ops: _Ops, live: Collection[int]) -> tuple[Launch, int, bool]:
    """The next program, the number of ops in it, and whether it may overwrite its inputs."""
    spread, done, computed = recording.spread, recording.progress.mesh_ops, recording.progress.computed
    assert spread is not None
    ranks, count, apart = peers.ranks_of(spread.mesh), len(ops.numbered) - done, False
    checked = {guard.evidence.slot for guard in recording.guards if guard.evidence.data is None}
    pinned = spread.pins | dict.fromkeys(checked, PartitionSpec())
    while True:
        part = ops.part(done, done + count, apart)
        arrays = parts.arrays_at(part.inputs, recording.leaves, computed)
        specs = tuple(map(meshes.form_of, arrays))
        dense = {leaf: np.asarray(arrays[leaf]) for leaf, spec in enumerate(specs) if spec is None}
        wanted = {*live, *(slot for node, _ in ops.numbered[done + count :] for slot in node[1:])}
        own = {
            "count": count,
            "work": [part.outline, digest(specs)],
            "last": part.nodes[-1][0].name,
            "outputs": part.positions(wanted),
            "pins": [(each, _listed(pinned[part.slots[each]])) for each in part.positions(pinned)],
            "dense": list(map(_summary, dense.values())),
            "checks": not checked.isdisjoint(part.slots),
        }
        everyone = peers.job.meet(ranks, _WHAT, own) if jax.process_index() in ranks else [own]
        if any(each["count"] != count for each in everyone):
            count = min(each["count"] for each in everyone)
        elif all(each["work"] == own["work"] for each in everyone):
            break
        elif not apart:  # two inputs may be one array on some ranks only
            apart = True
        else:
            lasts = "; ".join(f"on rank {rank} with `{each['last']}`" for rank, each in zip(ranks, everyone))
            raise peers.CollectiveError(
                f"The ranks are out of step: their last {count} {_WHAT} differ in kind, shape or placements. "
                f"They end {lasts}. Every rank of a mesh must run the same ops on it."
            )
    for (leaf, array), *summaries in zip(dense.items(), *(each["dense"] for each in everyone)):
        arrays[leaf] = dense[leaf] = _first_ranks(array, summaries, ranks)
    outputs = tuple(sorted({position for each in everyone for position in each["outputs"]}))
    pins = {position: listed for each in everyone for position, listed in each["pins"]}
    layout = MeshLayout(spread.mesh, specs, tuple(_spec(pins[each]) if each in pins else None for each in outputs))
    job = scheduler.job_for(part.graph(outputs, arrays)._replace(layout=layout))
    launch = Launch(job, part.inputs, [part.slots[each] for each in outputs], dense)
    return launch, count, not any(each["checks"] for each in everyone)


def run(recording: Recording, graph: Graph, is_last: bool) -> tuple[Launch, Executable] | None:
    """As `collectives.run`."""
    assert recording.spread is not None
    progress, slots, live = recording.progress, recording.spread.slots, set(graph.outputs)
    ops = _ops_of(graph.nodes, frozenset(slots))
    dense = graph._replace(outputs=tuple(sorted(live - slots | ops.dense_inputs)))
    if dense.outputs:
        collectives.run(recording, dense, False)
    while progress.mesh_ops < len(ops.numbered):
        launch, count, overwrites = _round(recording, ops, live)
        if launch.outputs:
            # Who holds an array may differ among ranks, and their programs must not.
            reusable = functools.partial(range, len(launch.inputs) if overwrites else 0)
            executable = launch.job.choose(reusable, is_needed=True)
            assert executable is not None
            if is_last and progress.mesh_ops + count == len(ops.numbered):
                return launch, executable
            launch.run(recording, executable)
        progress.mesh_ops += count
    return None
