# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.incubate.asp import add_supported_layer as add_supported_layer
from paddle.incubate import asp as asp
paddle: Any
