# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer as _Layer
from paddle.nn import Layer as Layer
Module = _Layer
