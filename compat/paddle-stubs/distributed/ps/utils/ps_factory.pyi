# Written by `python -m tests.api.stubs`.
from typing import Any
CpuAsyncPsProgramBuilder: Any
CpuSyncPsProgramBuilder: Any
FlPsProgramBuilder: Any
GeoPsProgramBuilder: Any
GpuPsProgramBuilder: Any
HeterAsyncPsProgramBuilder: Any
NuPsProgramBuilder: Any
PsProgramBuilder: Any
from paddle import base as base
from paddle.base import core as core
new_pass: Any
paddle: Any
