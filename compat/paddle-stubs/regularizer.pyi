# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
class L1Decay(WeightDecayRegularizer):
    'Adds `coeff * sign(parameter)` to the gradient.'
    def __init__(self, coeff: float = 0.0) -> None: ...
class L2Decay(WeightDecayRegularizer):
    "Adds `coeff * parameter` to the gradient.\n\nArgs:\n    coeff: The strength. Pass the object as an optimizer's `weight_decay` or a `ParamAttr`'s `regularizer`.\n\nExample:\n    >>> w = paddle.nn.Parameter(paddle.ones([1]))\n    >>> sgd = paddle.optimizer.SGD(0.5, parameters=[w], weight_decay=paddle.regularizer.L2Decay(0.5))\n    >>> w.sum().backward()\n    >>> sgd.step()\n    >>> w.tolist()\n    [0.25]"
    def __init__(self, coeff: float = 0.0) -> None: ...
class WeightDecayRegularizer:
    'A subclass defines `__call__(param, grad, block)`, which returns the term to add to the gradient.'
from paddle import _C_ops as _C_ops
from paddle.base import framework as framework
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
from paddle import pir as pir
