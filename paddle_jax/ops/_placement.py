"""What a tensor says about the mesh on which it lies. A dense one answers without loading `distributed`."""

import math
from typing import Any

from .. import _higher
from .._core.base import meshes
from .._core.dispatch.pinning import PinnedStorage
from .._core.dispatch.registry import add_method, method
from .._core.runtime.tape import state
from .._core.tensor import Tensor


@method
def is_dist(self: Tensor) -> bool:
    if not meshes.in_use or "_storage" not in vars(self):
        return False
    return isinstance(self._storage, PinnedStorage) or state.tape.mesh_of(self._unwatched_value()) is not None


def process_mesh(self: Tensor) -> Any:
    return _higher.dist_tensors.mesh_of(self) if is_dist(self) else None


def placements(self: Tensor) -> Any:
    return _higher.dist_tensors.placements(self) if is_dist(self) else None


def num_shard(self: Tensor) -> int | None:
    """Into how many parts a dist tensor is split."""
    if not is_dist(self):
        return None
    return math.prod(size for size, each in zip(self.process_mesh.shape, self.placements) if each.is_shard())


def _local_shape(self: Tensor) -> Any:
    return _higher.dist_tensors.local_shape(self) if is_dist(self) else None


@method
def _local_value(self: Tensor) -> Tensor:
    return _higher.dist_tensors.local_value(self)  # type: ignore[no-any-return]


for _attribute in (process_mesh, placements, num_shard, _local_shape):
    add_method(_attribute.__name__, property(_attribute))
