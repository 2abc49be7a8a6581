# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from collections.abc import Sequence
from paddle import Tensor
from paddle import dtype as _dtype
from paddle.static import Operation
from paddle.static.amp import Variable
from typing import Any
from typing import overload
from . import dtype as dtype
from . import framework as framework
from . import io as io
from . import io_utils as io_utils
from . import random as random
from . import recall_error as recall_error
class Block:
    'A list of ops: the body of a Program, of a branch or of a loop.'
    idx: Any
    inputs: Any
    ops: Any
    parent: Any
    program: Any
    results: Any
    def __init__(self, program: Any, idx: int, parent: Any) -> None: ...
    def all_parameters(self) -> list[Variable]: ...
    def append(self, op: str | Callable[..., Any], args: Sequence[Any] = ..., kwargs: Mapping[str, Any] | None = None, outputs: Sequence[Tensor | None] = ..., **details: Any) -> Operation: "Add a call, by the op's name or function. `details` are further fields of Operation."
    def create_var(self, name: str | None = None, shape: Sequence[int | None] = ..., dtype: Any = 'float32', parameter: bool = False, **flags: Any) -> Variable: 'A new variable. The flags are `is_data`, `persistable` and `stop_gradient`.'
    def free_variables(self) -> list[Variable]: 'The variables that it reads before it has assigned them.'
    def has_var(self, name: str) -> bool: ...
    def var(self, name: str) -> Variable: ...
    @property
    def vars(self) -> dict[str, Variable]: ...
from paddle import CPUPlace as CPUPlace
from paddle import CUDAPinnedPlace as CUDAPinnedPlace
from paddle import CUDAPlace as CUDAPlace
from paddle import CustomPlace as CustomPlace
IPUPlace: Any
IrGraph: Any
from paddle.fft import LayerHelper as LayerHelper
from paddle import ParamAttr as ParamAttr
from paddle.nn import Parameter as Parameter
from paddle.static import Program as Program
XPUPinnedPlace: Any
XPUPlace: Any
_create_tensor: Any
_current_expected_place: Any
_current_expected_place_: Any
_dygraph_tracer: Any
_global_flags: Any
_no_check_dy2st_diff: Any
from paddle import async_save as async_save
from paddle.base.dygraph import base as base
from paddle import clear_async_save_task_queue as clear_async_save_task_queue
def convert_np_dtype_to_dtype_(np_dtype: Any) -> _dtype: ...
from paddle.base import core as core
from paddle import disable_signal_handler as disable_signal_handler
from paddle import disable_static as disable_static
def dygraph_only(function: Any) -> Any: ...
from paddle import enable_static as enable_static
from paddle import get_default_dtype as get_default_dtype
from paddle import get_flags as get_flags
from paddle import grad as grad
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
def in_pir_mode() -> bool: ...
def is_persistable(var: Tensor) -> bool: 'Whether a variable keeps its value between runs.'
from paddle import load as load
from paddle import no_grad as no_grad
from paddle import save as save
from paddle import seed as seed
from paddle import set_default_dtype as set_default_dtype
from paddle import set_flags as set_flags
def use_pir_api() -> bool: ...
