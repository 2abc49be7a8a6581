# Written by `python -m tests.api.stubs`.
from typing import Any
BuildExtension: Any
CUDAExtension: Any
CUDA_HOME: Any
CppExtension: Any
_import_module_from_library: Any
_jit_compile: Any
from paddle.base import core as core
get_build_directory: Any
load: Any
paddle: Any
setup: Any
