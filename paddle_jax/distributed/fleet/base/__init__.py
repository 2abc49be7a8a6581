"""The layout of a job."""

from .... import _lazy

__getattr__ = _lazy.loader(__name__)
