# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from paddle import LazyGuard as LazyGuard
class LazyInitHelper:
    'The switch behind `LazyGuard`.'
    def disable(self) -> None: ...
    def enable(self) -> None: ...
    state: Any
from paddle.base import framework as framework
def lazy_init_helper() -> LazyInitHelper: ...
