# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.amp.debugging import DebugMode as DebugMode
from paddle_jax.amp.debugging import TensorCheckerConfig as TensorCheckerConfig
from paddle_jax.amp.debugging import check_layer_numerics as check_layer_numerics
def check_numerics(tensor: Tensor, op_type: str, var_name: str, debug_mode: Any = ...) -> tuple[Tensor, Tensor]: 'The counts of NaN, infinity and zero, and the maximum, minimum and mean. The names label the report.'
def collect_operator_stats() -> Any: 'Print the counts of the ops of a `with` block.'
from paddle_jax.amp.debugging import compare_accuracy as compare_accuracy
from paddle_jax.amp.debugging import disable_operator_stats_collection as disable_operator_stats_collection
from paddle_jax.amp.debugging import disable_tensor_checker as disable_tensor_checker
from paddle_jax.amp.debugging import enable_operator_stats_collection as enable_operator_stats_collection
from paddle_jax.amp.debugging import enable_tensor_checker as enable_tensor_checker
def __getattr__(name: str) -> Any: ...
