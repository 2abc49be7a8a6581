# Written by `python -m tests.api.stubs`.
from typing import Any
paddle: Any
from paddle.utils import try_import as try_import
