# Written by `python -m tests.api.stubs`.
from typing import Any
paddle: Any
from paddle.utils import run_check as run_check
