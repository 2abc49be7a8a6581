# Written by `python -m tests.api.stubs`.
from paddle.profiler import SortedKeys as SortedKeys
from paddle.profiler import TracerEventType as TracerEventType
