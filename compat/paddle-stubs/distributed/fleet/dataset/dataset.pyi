# Written by `python -m tests.api.stubs`.
from typing import Any
BoxPSDataset: Any
DatasetBase: Any
FileInstantDataset: Any
InMemoryDataset: Any
QueueDataset: Any
from paddle.base import core as core
paddle: Any
