# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import InputSpec as InputSpec
compile: Any
paddle: Any
