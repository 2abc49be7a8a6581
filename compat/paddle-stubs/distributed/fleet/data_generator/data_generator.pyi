# Written by `python -m tests.api.stubs`.
from typing import Any
MultiSlotDataGenerator: Any
MultiSlotStringDataGenerator: Any
