"""APIs that Paddle still calls experimental."""

from .. import _lazy

__getattr__ = _lazy.loader(__name__)
