# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.jit import not_to_static as not_to_static
paddle: Any
from paddle.jit.layer import unified as unified
