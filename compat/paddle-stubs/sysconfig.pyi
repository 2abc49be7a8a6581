# Written by `python -m tests.api.stubs`.
from typing import Any
get_include: Any
get_lib: Any
