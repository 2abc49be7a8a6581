# Written by `python -m tests.api.stubs`.
from typing import Any
ScheduleChunk: Any
ScheduleNode: Any
paddle: Any
