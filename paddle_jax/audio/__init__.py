"""Audio features and WAV files."""

from .. import _lazy
from . import backends, features, functional
from ._windows import bartlett_window, blackman_window, hamming_window, hann_window, kaiser_window
from .backends import info, load, save

globals()["__all__"] = ["backends", "datasets", "features", "functional", "info", "load", "save"]
__getattr__ = _lazy.loader(__name__)
