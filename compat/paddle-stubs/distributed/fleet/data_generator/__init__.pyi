# Written by `python -m tests.api.stubs`.
from typing import Any
from . import data_generator as data_generator
MultiSlotDataGenerator: Any
