# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.base import core as core
from paddle.io import default_collate_fn as default_collate_fn
from paddle.io import default_convert_fn as default_convert_fn
paddle: Any
