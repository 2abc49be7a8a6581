# Written by `python -m tests.api.stubs`.
from typing import Any
Event: Any
Stream: Any
XPUPlace: Any
