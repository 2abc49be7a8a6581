# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from typing import Any
from typing import overload
from paddle.utils import deprecated as deprecated
paddle: Any
def test() -> Callable[..., Any]: ...
def train() -> Callable[..., Any]: ...
