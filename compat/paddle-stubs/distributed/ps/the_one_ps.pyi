# Written by `python -m tests.api.stubs`.
from typing import Any
BarrierTable: Any
from paddle.static import CompiledProgram as CompiledProgram
DenseTable: Any
from paddle.static import Executor as Executor
GeoSparseTable: Any
from paddle.static import Program as Program
SparseTable: Any
Table: Any
TensorTable: Any
from paddle.base import core as core
from paddle.distributed import fleet as fleet
paddle: Any
