# Written by `python -m tests.api.stubs`.
from paddle import distributed
from paddle import in_dynamic_mode
from typing import Any
paddle: Any
to_distributed: Any
dist = distributed
in_dygraph_mode = in_dynamic_mode
