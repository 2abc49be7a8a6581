"""Optimizers, and in `lr` the schedules of their learning rates.

Example:
    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> optimizer = paddle.optimizer.SGD(0.25, parameters=[w])
    >>> w.sum().backward()
    >>> optimizer.step()
    >>> optimizer.clear_grad()
    >>> w.tolist()
    [0.75]
"""

from .. import _lazy
from . import lr
from ._adam import Adam, Adamax, AdamW, Lamb, NAdam, RAdam
from ._adaptive import Adadelta, Adagrad, RMSProp, Rprop
from ._descent import ASGD, SGD, Momentum
from ._lbfgs import LBFGS
from ._optimizer import Optimizer

__all__ = [
    "ASGD", "LBFGS", "SGD", "Adadelta", "Adagrad", "Adam", "AdamW", "Adamax", "Lamb", "Momentum", "NAdam",
    "Optimizer", "RAdam", "RMSProp", "Rprop",
]  # fmt: skip

__getattr__ = _lazy.loader(__name__)
