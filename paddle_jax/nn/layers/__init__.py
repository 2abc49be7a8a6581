"""The built-in layers, one file per family."""

from .containers import *
