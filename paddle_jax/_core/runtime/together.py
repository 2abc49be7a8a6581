"""Flushes that other ranks take part in. XLA needs all of them to run one program, so they agree on it first."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import jax
import numpy as np
from jax.sharding import Mesh

from ..backends.xla.executable import Executable
from ..base import meshes, peers
from ..passes import parts
from . import scheduler
from .recording import Recording, Wholes, latest


def is_needed(recording: Recording) -> bool:
    """Whether other ranks may be waiting for what `recording` holds."""
    if recording.spread is not None and recording.spread.mesh.is_multi_process:
        return True
    return peers.in_use and any(each.ndim == peers.TURN.ndim for each in reversed(recording.leaves))


def forget_wholes() -> None:
    """They keep alive what the last step gave, which only a step that follows it at once is sure to need."""
    if latest.wholes.by_id:
        latest.wholes = Wholes()


@dataclasses.dataclass
class Launch:
    """A job for some of a recording's work. It takes the `inputs` slots, and gives the `outputs`."""

    job: scheduler.Job
    inputs: Sequence[int]
    outputs: Sequence[int]
    # By leaf, arrays to take in place of the recording's.
    given: Mapping[int, np.ndarray] = dataclasses.field(default_factory=dict)
    # For a program in which each rank works on its own arrays: the mesh of the ranks.
    ranks: Mesh | None = None

    def unshared(self, recording: Recording) -> set[int]:
        """Its leaves whose memory may be reused, if it is the last of its flush."""
        alone, uses = recording.unshared_leaves(), collections.Counter(self.inputs)
        return {leaf for leaf, slot in enumerate(self.inputs) if slot < 0 and ~slot in alone and uses[slot] == 1}

    def arrays(self, recording: Recording) -> list[Any]:
        arrays = parts.arrays_at(self.inputs, recording.leaves, recording.progress.computed)
        for leaf, array in self.given.items():
            arrays[leaf] = array
        return arrays

    def execute(
        self, executable: Executable, recording: Recording, unshared: Collection[int] = ()
    ) -> tuple[list[Any], Any]:
        """The outputs, and a token that is ready when they are."""
        arrays = executable.spare(self.arrays(recording), unshared)
        if self.ranks is None:
            return executable(arrays)
        everywhere = meshes.replicated(self.ranks)
        wholes = latest.wholes
        known = wholes.by_id if wholes.mesh == self.ranks else {}
        for leaf in executable.leaves:
            if id(array := arrays[leaf]) in known:
                arrays[leaf] = known[id(array)][1]
            elif type(array) is not np.ndarray:
                arrays[leaf] = jax.make_array_from_single_device_arrays(array.shape, everywhere, [array])
        results, token = executable(arrays)
        # Results may repeat, which would spoil the count of references. The token comes once.
        latest.wholes = wholes = Wholes([*results, token], self.ranks)
        owns = {id(whole): own for own, whole in wholes.by_id.values()}
        return [owns[id(each)] for each in results], token

    def run(self, recording: Recording, executable: Executable | None) -> None:
        """Add the outputs to what the recording has computed, with no leaf overwritten."""
        if executable is None:
            results = self.job.interpret(self.arrays(recording))
        else:
            results = self.execute(executable, recording)[0]
            scheduler.stats.compiled_runs += 1
        recording.progress.computed.update(zip(self.outputs, results))
