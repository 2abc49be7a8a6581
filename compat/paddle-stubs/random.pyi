# Written by `python -m tests.api.stubs`.
from typing import overload
from paddle.base import core as core
def initial_seed() -> int: ...
