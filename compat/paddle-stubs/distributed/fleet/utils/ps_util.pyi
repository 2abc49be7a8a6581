# Written by `python -m tests.api.stubs`.
from typing import Any
DistributedInfer: Any
paddle: Any
