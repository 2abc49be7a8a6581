# Written by `python -m tests.api.stubs`.
from paddle.sparse.nn import functional
from paddle.nn import Layer as Layer
from paddle.sparse.nn import MaxPool3D as MaxPool3D
F = functional
