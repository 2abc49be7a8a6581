# Written by `python -m tests.api.stubs`.
from paddle.nn import Layer
from . import container as container
from . import module as module
Module = Layer
