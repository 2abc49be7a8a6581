# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import Program as Program
from paddle.base import core as core
load_persistables: Any
paddle: Any
save_persistables: Any
from paddle.base.framework import static_only as static_only
