"""The names that `torch.functional` has."""

from .compat import split
from .ops import atleast_1d, atleast_2d, atleast_3d, broadcast_shapes, einsum, meshgrid, norm, unique_consecutive

__all__ = [
    "atleast_1d", "atleast_2d", "atleast_3d", "broadcast_shapes", "einsum", "meshgrid", "norm", "split",
    "unique_consecutive",
]  # fmt: skip
