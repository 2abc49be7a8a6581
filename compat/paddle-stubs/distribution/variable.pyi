# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
class Independent(Variable):
    '`base`, with `reinterpreted_batch_rank` more axes in each event.'
    _base: Any
    _reinterpreted_batch_rank: Any
    def __init__(self, base: Any, reinterpreted_batch_rank: int) -> None: ...
    def constraint(self, value: Tensor) -> Tensor: ...
class Positive(Variable):
    ...
    def __init__(self, event_rank: int = 0) -> None: ...
class Real(Variable):
    ...
    def __init__(self, event_rank: int = 0) -> None: ...
class Stack(Variable):
    'One variable for each slice along `axis`.'
    _axis: Any
    _vars: Any
    def __init__(self, vars: Sequence[Any], axis: int = 0) -> None: ...
    def constraint(self, value: Tensor) -> Tensor: ...
class Variable:
    'A random variable whose events span the last `event_rank` axes.'
    _constraint: Any
    _event_rank: Any
    _is_discrete: Any
    def __init__(self, is_discrete: bool = False, event_rank: int = 0, constraint: Any = None) -> None: ...
    def constraint(self, value: Tensor) -> Tensor: 'Whether each event in `value` is possible.'
    @property
    def event_rank(self) -> int: ...
    @property
    def is_discrete(self) -> bool: ...
from paddle.distribution import constraint as constraint
paddle: Any
positive: Positive
real: Real
