# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import Program as Program
from paddle.distributed.fleet import UtilBase as UtilBase
from paddle.base import core as core
from paddle import framework as framework
paddle: Any
