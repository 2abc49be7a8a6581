# Written by `python -m tests.api.stubs`.
from typing import Any
PassContext: Any
PassManager: Any
new_pass: Any
