# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
from . import graphs as graphs
from . import streams as streams
from paddle.cuda import Event as Event
from paddle.cuda import Stream as Stream
from paddle.base import core as core
from paddle.cuda import current_stream as current_stream
from paddle.utils import deprecated as deprecated
def device_count() -> int: ...
from paddle.cuda import empty_cache as empty_cache
from paddle.cuda import get_device_capability as get_device_capability
from paddle.cuda import get_device_name as get_device_name
from paddle.cuda import get_device_properties as get_device_properties
from paddle.cuda import get_rng_state as get_rng_state
from paddle.cuda import manual_seed as manual_seed
from paddle.cuda import max_memory_allocated as max_memory_allocated
from paddle.device import max_memory_reserved as max_memory_reserved
from paddle.cuda import memory_allocated as memory_allocated
from paddle.cuda import memory_reserved as memory_reserved
def memory_summary(device: Any = None) -> None: "Print all that JAX's allocator reports."
paddle: Any
from paddle.device import reset_max_memory_allocated as reset_max_memory_allocated
from paddle.device import reset_max_memory_reserved as reset_max_memory_reserved
from paddle.cuda import set_rng_state as set_rng_state
from paddle.device import stream_guard as stream_guard
from paddle.cuda import synchronize as synchronize
vmm_compact: Any
