"""Small helpers."""

from .. import _lazy
from . import dlpack, unique_name
from ._imports import try_import
from ._nests import flatten, map_structure, pack_sequence_as
from ._versions import deprecated, require_version, run_check

__all__ = [
    "deprecated",
    "flatten",
    "map_structure",
    "pack_sequence_as",
    "require_version",
    "run_check",
    "try_import",
    "unique_name",
]
__getattr__ = _lazy.loader(__name__)
