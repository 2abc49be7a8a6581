# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from enum import Enum
from paddle import Tensor
from typing import Any
from typing import overload
class DebugMode(Enum):
    'What is reported: NaN and infinity, with an error or not; also what float16 cannot hold; or everything.'
    CHECK_NAN_INF_AND_ABORT = ...
    CHECK_NAN_INF = ...
    CHECK_ALL_FOR_OVERFLOW = ...
    CHECK_ALL = ...
from paddle.fft import LayerHelper as LayerHelper
class TensorCheckerConfig:
    'Which ops `enable_tensor_checker` checks. `debug_step` is a range of calls of that function.'
    checked_op_list: Any
    debug_mode: Any
    debug_step: Any
    enable: Any
    output_dir: Any
    skipped_op_list: Any
    stack_height_limit: Any
    def __init__(self, enable: bool, debug_mode: Any = ..., output_dir: Any = None, checked_op_list: Sequence[str] | None = None, skipped_op_list: Sequence[str] | None = None, debug_step: Sequence[int] | None = None, stack_height_limit: int = 1) -> None: ...
    current_step_id: Any
    def update_and_check_step_id(self) -> bool: 'Count a step, and say whether to check it.'
from paddle import _C_ops as _C_ops
def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]: "A decorator for a Layer's `forward`, which raises once one of its ops gives NaN or infinity."
def check_numerics(tensor: Tensor, op_type: str, var_name: str, debug_mode: Any = ...) -> tuple[Tensor, Tensor]: 'The counts of NaN, infinity and zero, and the maximum, minimum and mean. The names label the report.'
def collect_operator_stats() -> _GeneratorContextManager[None]: 'Print the counts of the ops of a `with` block.'
def compare_accuracy(dump_path: Any, another_dump_path: Any, output_filename: Any, loss_scale: float = 1, dump_all_tensors: bool = False) -> None: "Write a CSV table that sets the logs of two tensor checkers side by side.\n\nThe figures of the second run's gradients are divided by `loss_scale`."
from paddle.base import core as core
def disable_operator_stats_collection() -> None: 'Stop counting, and print the table.'
def disable_tensor_checker() -> None: ...
def enable_operator_stats_collection() -> None: 'Count forward ops by the dtype of their first input, after `auto_cast`.'
def enable_tensor_checker(checker_config: Any) -> None: 'Set `FLAGS_check_nan_inf`, for the ops that the config selects. Each then runs alone, which is slow.'
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
paddle: Any
