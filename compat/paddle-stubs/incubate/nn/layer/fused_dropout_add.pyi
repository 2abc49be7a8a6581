# Written by `python -m tests.api.stubs`.
from paddle.incubate.nn import functional
from paddle.incubate.nn import FusedDropoutAdd as FusedDropoutAdd
from paddle.nn import Layer as Layer
F = functional
