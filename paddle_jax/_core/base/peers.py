"""What the engine knows of the other ranks of a job. `distributed/` supplies the connections."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

import jax
import numpy as np
from jax.extend.core import Primitive
from jax.sharding import Mesh

Ranks: TypeAlias = tuple[int, ...]

AXIS = "rank"
# Each collective takes an array like this from the last and hands it to the next. That keeps them in order and
# alive, also inside a captured function, and the odd shape tells them from other work.
TURN = np.full((1,) * 9, -1, np.int32)


class CollectiveError(RuntimeError):
    """Communication with another rank failed."""


class Collective(NamedTuple):
    """`body(x, *options)` on each of `ranks`, which lie along `AXIS`. Its result has `shape`."""

    body: Callable[..., Any]
    ranks: Ranks
    options: tuple[Any, ...]
    shape: tuple[int, ...]


class Job(Protocol):
    def meet(self, ranks: Ranks, what: str, value: Any = None) -> list[Any]:
        """Wait until all of `ranks` have come to do `what`, and return the `value` of each: plain JSON data."""

    def offer(self, ranks: Ranks, value: Any) -> list[Any] | None:
        """`meet` ahead of a collective. None if a rank came straight to that collective."""

    def run(self, collective: Collective, x: Any) -> Any:
        """Meet for one collective, and carry it out."""

    def first_of(self, ranks: Ranks, x: np.ndarray) -> np.ndarray:
        """The first rank's `x`."""

    def mesh(self, ranks: Ranks) -> Mesh:
        """A device of each rank, along `AXIS`."""

    def settle(self) -> None:
        """Run what this thread has recorded and other ranks take part in."""


job: Job
# Set once anything has been recorded that needs other ranks. Until then, they cost each flush one test of this.
in_use = False

collective_p = Primitive("collective")
collective_p.multiple_results = True


@collective_p.def_abstract_eval
def _types(x: Any, turn: Any, *, collective: Collective) -> list[Any]:
    return [jax.core.ShapedArray(collective.shape, x.dtype), turn]


@functools.lru_cache(maxsize=256)
def ranks_of(mesh: Mesh) -> Ranks:
    return tuple(sorted({device.process_index for device in mesh.devices.flat}))
