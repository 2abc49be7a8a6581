# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.static import Executor as Executor
from paddle.nn import Parameter as Parameter
from paddle.static import Program as Program
from paddle.static import Variable as Variable
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.static import deserialize_persistables as deserialize_persistables
from paddle.static import deserialize_program as deserialize_program
from paddle.static import global_scope as global_scope
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.framework import is_persistable as is_persistable
from paddle.static import load as load
from paddle.static import load_from_file as load_from_file
from paddle.static import load_inference_model as load_inference_model
from paddle.static import load_program_state as load_program_state
from paddle.static import normalize_program as normalize_program
paddle: Any
from paddle.static import save as save
from paddle.static import save_inference_model as save_inference_model
from paddle.static import save_to_file as save_to_file
from paddle.static import serialize_persistables as serialize_persistables
from paddle.static import serialize_program as serialize_program
from paddle.static import set_program_state as set_program_state
from paddle.base.framework import static_only as static_only
from paddle.base import unique_name as unique_name
