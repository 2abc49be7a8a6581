# Written by `python -m tests.api.stubs`.
from collections.abc import Mapping
from paddle import in_dynamic_mode
from paddle.base.dygraph.base import in_to_static_mode as _in_to_static_mode
from typing import Any
from typing import overload
from paddle.static import Executor as Executor
class HookRemoveHelper:
    'Holds an unused key of `hooks`, and takes off again what is stored under it, in `extra_hook_dict` too.'
    _hook_id: Any
    def __init__(self, hooks: Mapping[int, Any], *, extra_hook_dict: Any = None) -> None: ...
    def remove(self) -> None: ...
from paddle.nn import Layer as Layer
from paddle import ParamAttr as ParamAttr
from paddle.nn import Parameter as Parameter
from paddle.static import Program as Program
from paddle import Tensor as Tensor
from paddle.common_ops_import import VarDesc as VarDesc
_append_activation_in_dygraph: Any
_get_device: Any
from paddle.distributed import build_sharded_state_dict as build_sharded_state_dict
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.base import core as core
from paddle.static import default_main_program as default_main_program
from paddle.utils import deprecated as deprecated
from paddle import dtype as dtype
from paddle.base import framework as framework
from paddle.static import global_scope as global_scope
from paddle.framework import in_pir_mode as in_pir_mode
from paddle.profiler.utils import in_profiler_mode as in_profiler_mode
from paddle.base.dygraph.base import in_to_static_mode as in_to_static_mode
from paddle import nn as nn
from paddle import no_grad as no_grad
paddle: Any
from paddle import profiler as profiler
from paddle.base import unique_name as unique_name
in_declarative_mode = _in_to_static_mode
in_dygraph_mode = in_dynamic_mode
