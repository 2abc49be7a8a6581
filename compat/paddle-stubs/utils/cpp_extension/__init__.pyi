# Written by `python -m tests.api.stubs`.
from typing import Any
from . import cpp_extension as cpp_extension
from . import extension_utils as extension_utils
BuildExtension: Any
CUDAExtension: Any
CUDA_HOME: Any
CppExtension: Any
get_build_directory: Any
load: Any
load_op_meta_info_and_register_op: Any
parse_op_info: Any
setup: Any
