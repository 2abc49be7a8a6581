# Written by `python -m tests.api.stubs`.
from paddle.inference import Config
from typing import Any
from paddle.static import BuildStrategy as BuildStrategy
from paddle.static import CompiledProgram as CompiledProgram
IpuCompiledProgram: Any
IpuStrategy: Any
from paddle.base import core as core
from paddle.static import cpu_places as cpu_places
from paddle.static import cuda_places as cuda_places
from paddle.base import framework as framework
xpu_places: Any
InferAnalysisConfig = Config
