# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from paddle.base import core as core
paddle: Any
def set_config(config: Any = None) -> None: '`autotune.set_config`: XLA tunes kernels and layouts by itself, so this changes nothing.'
