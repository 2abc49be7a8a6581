# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.audio import info as info
from paddle.audio import load as load
paddle: Any
from paddle.audio import save as save
