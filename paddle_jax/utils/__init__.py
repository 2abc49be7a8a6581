"""Small helpers."""

from .. import _lazy
from . import unique_name
from ._imports import try_import
from ._nests import flatten, map_structure, pack_sequence_as

__all__ = ["flatten", "map_structure", "pack_sequence_as", "try_import", "unique_name"]
__getattr__ = _lazy.loader(__name__)
