# Written by `python -m tests.api.stubs`.
from typing import Any
from . import compiler as compiler
compile: Any
