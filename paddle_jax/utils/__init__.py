"""Small helpers."""

from . import unique_name
from ._imports import try_import

__all__ = ["try_import", "unique_name"]
