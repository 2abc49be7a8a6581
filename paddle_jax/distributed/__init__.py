"""Jobs of several processes, and tensors laid over several devices."""

from .. import _lazy
from ._groups import *
from ._parameter_server import (
    BoxPSDataset,
    CountFilterEntry,
    InMemoryDataset,
    ProbabilityEntry,
    QueueDataset,
    ShowClickEntry,
    create_nccl_config,
)
from ._spawn import spawn
from .communication import *
from .communication import stream
from .launch import launch

# Names that need `nn`, which comes later in the order of imports, and the submodule that each is from.
_LAZY: dict[str, str] = {}

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__, _LAZY)
