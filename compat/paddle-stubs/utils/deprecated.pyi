# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.utils import deprecated as deprecated
paddle: Any
