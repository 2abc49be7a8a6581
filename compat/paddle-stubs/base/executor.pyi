# Written by `python -m tests.api.stubs`.
from paddle.inference import Config
from paddle.static import Program as _Program
from paddle.static import Variable as _Variable
from paddle.static import Executor as Executor
from paddle.static import Program as Program
from paddle.static import Variable as Variable
from paddle.base import compiler as compiler
from paddle.common_ops_import import convert_dtype as convert_dtype
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.base import framework as framework
from paddle import get_flags as get_flags
from paddle.static import global_scope as global_scope
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import pir as pir
from paddle.static import scope_guard as scope_guard
from paddle import set_flags as set_flags
from paddle.base import unique_name as unique_name
InferAnalysisConfig = Config
PirProgram = _Program
Value = _Variable
