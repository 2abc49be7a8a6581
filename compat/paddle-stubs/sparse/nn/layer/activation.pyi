# Written by `python -m tests.api.stubs`.
from paddle.sparse.nn import functional
from paddle.nn import Layer as Layer
from paddle.sparse.nn import LeakyReLU as LeakyReLU
from paddle.sparse.nn import ReLU as ReLU
from paddle.sparse.nn import ReLU6 as ReLU6
from paddle.sparse.nn import Softmax as Softmax
F = functional
