# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from . import streams as streams
Event: Any
Stream: Any
from paddle.base import core as core
current_stream: Any
from paddle.utils import deprecated as deprecated
def device_count() -> int: ...
empty_cache: Any
max_memory_allocated: Any
max_memory_reserved: Any
memory_allocated: Any
memory_reserved: Any
memory_total: Any
memory_used: Any
paddle: Any
reset_max_memory_allocated: Any
reset_max_memory_reserved: Any
set_debug_level: Any
synchronize: Any
