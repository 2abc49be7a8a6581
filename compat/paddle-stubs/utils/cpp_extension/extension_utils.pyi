# Written by `python -m tests.api.stubs`.
from typing import Any
_import_module_from_library: Any
_jit_compile: Any
from paddle.base import core as core
get_build_directory: Any
get_include: Any
get_lib: Any
load_op_meta_info_and_register_op: Any
parse_op_info: Any
