# Written by `python -m tests.api.stubs`.
from typing import Any
from . import dataset as dataset
BoxPSDataset: Any
DatasetBase: Any
FileInstantDataset: Any
InMemoryDataset: Any
QueueDataset: Any
