"""The part of a recording that lies on a mesh: all that follows from a dist tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from jax.sharding import Mesh, PartitionSpec

from ..base import meshes
from ..ir.plan import Graph, MeshLayout


class Spread:
    """One XLA program has one mesh, so a recording does too."""

    def __init__(self, mesh: Mesh) -> None:
        self.mesh = mesh
        self.slots: set[int] = set()
        # How some results must be laid out. XLA chooses for the others.
        self.pins: dict[int, PartitionSpec] = {}

    def split(self, graph: Graph, leaves: Sequence[Any]) -> tuple[Graph, Graph]:
        """`graph` for its dense outputs, and for those on the mesh."""
        outputs = tuple(slot for slot in graph.outputs if slot in self.slots)
        layout = MeshLayout(self.mesh, tuple(map(meshes.form_of, leaves)), tuple(map(self.pins.get, outputs)))
        dense = tuple(slot for slot in graph.outputs if slot not in self.slots)
        return graph._replace(outputs=dense), graph._replace(outputs=outputs, layout=layout)

    def arguments(self, leaves: Sequence[Any], used: Sequence[int]) -> list[Any]:
        """`leaves`, without any among the `used` that is tied to a single device."""
        arguments = list(leaves)
        for leaf in used:
            if type(leaves[leaf]) is not np.ndarray and meshes.mesh_of(leaves[leaf]) is None:
                arguments[leaf] = meshes.put(leaves[leaf], meshes.replicated(self.mesh))
        return arguments
