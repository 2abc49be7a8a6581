# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
class Constraint:
    'Calling one gives a boolean for each event.'
    def __call__(self, value: Tensor) -> Tensor: ...
    def check(self, value: Tensor) -> Tensor: ...
class Positive(Constraint):
    'Zero and above.'
    def __call__(self, value: Tensor) -> Tensor: ...
class Range(Constraint):
    'From `lower` to `upper`, both included.'
    _lower: Any
    _upper: Any
    def __call__(self, value: Tensor) -> Tensor: ...
    def __init__(self, lower: Any, upper: Any) -> None: ...
class Real(Constraint):
    'Anything but NaN.'
    def __call__(self, value: Tensor) -> Tensor: ...
class Simplex(Constraint):
    'Probability vectors along the last axis.'
    def __call__(self, value: Tensor) -> Tensor: ...
paddle: Any
positive: Any
real: Any
simplex: Any
