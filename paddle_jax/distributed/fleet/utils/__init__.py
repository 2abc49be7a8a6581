"""`recompute`, file systems, and helpers for hybrid parallelism."""

from .... import _lazy
from ...._unsupported import unsupported
from ..recompute import recompute
from .fs import HDFSClient, LocalFS

DistributedInfer = unsupported(
    "paddle.distributed.fleet.utils.DistributedInfer", "It serves parameter servers; use paddle.inference."
)

__all__ = ["DistributedInfer", "HDFSClient", "LocalFS", "recompute"]
__getattr__ = _lazy.loader(__name__)
