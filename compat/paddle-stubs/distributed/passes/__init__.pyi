# Written by `python -m tests.api.stubs`.
from typing import Any
from . import pass_base as pass_base
PassContext: Any
PassManager: Any
new_pass: Any
