# Written by `python -m tests.api.stubs`.
from typing import Any
CountFilterEntry: Any
ProbabilityEntry: Any
ShowClickEntry: Any
