# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import amp_lists as amp_lists
from . import debugging as debugging
from paddle_jax.amp._scaler import AmpScaler as AmpScaler
from paddle_jax.amp._scaler import GradScaler as GradScaler
from paddle_jax.amp._scaler import OptimizerState as OptimizerState
from paddle_jax.amp._decorating import decorate as _amp_decorate
amp_decorate = _amp_decorate
def amp_guard(enable: bool = True, custom_white_list: Any = None, custom_black_list: Any = None, level: str = 'O1', dtype: Any = 'float16', use_promote: bool = True) -> Any: 'Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.\n\nAny other op runs in float32 if one of its inputs is float32, and else in `dtype`. At "OD" it always runs in\nfloat32; at "O2" without `use_promote`, always in `dtype`. "O2" has a much shorter black list than "O1".\n\nAs in Paddle, on a CPU it warns and changes nothing, unless `PADDLE_JAX_CPU_AMP=1`.\n\nArgs:\n    enable: False turns casting off, also inside another block.\n    custom_white_list, custom_black_list: Names of ops to add to each list, such as "matmul_v2".\n    level: "O0" (off), "OD", "O1" or "O2".\n    dtype: "float16" or "bfloat16".\n\nExample:\n    >>> with paddle.amp.auto_cast(enable=paddle.is_compiled_with_cuda()):\n    ...     paddle.matmul(paddle.ones([1, 2]), paddle.ones([2, 1])).tolist()\n    [[2.0]]'
def auto_cast(enable: bool = True, custom_white_list: Any = None, custom_black_list: Any = None, level: str = 'O1', dtype: Any = 'float16', use_promote: bool = True) -> Any: 'Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.\n\nAny other op runs in float32 if one of its inputs is float32, and else in `dtype`. At "OD" it always runs in\nfloat32; at "O2" without `use_promote`, always in `dtype`. "O2" has a much shorter black list than "O1".\n\nAs in Paddle, on a CPU it warns and changes nothing, unless `PADDLE_JAX_CPU_AMP=1`.\n\nArgs:\n    enable: False turns casting off, also inside another block.\n    custom_white_list, custom_black_list: Names of ops to add to each list, such as "matmul_v2".\n    level: "O0" (off), "OD", "O1" or "O2".\n    dtype: "float16" or "bfloat16".\n\nExample:\n    >>> with paddle.amp.auto_cast(enable=paddle.is_compiled_with_cuda()):\n    ...     paddle.matmul(paddle.ones([1, 2]), paddle.ones([2, 1])).tolist()\n    [[2.0]]'
from paddle_jax.amp._casting import autocast as autocast
from paddle_jax.amp.amp_lists import black_list as black_list
from paddle_jax.amp._decorating import decorate as decorate
from paddle_jax.amp._casting import get_autocast_dtype as _get_autocast_cpu_dtype
get_autocast_cpu_dtype = _get_autocast_cpu_dtype
from paddle_jax.amp._casting import get_autocast_dtype as get_autocast_dtype
from paddle_jax.amp._casting import get_autocast_dtype as _get_autocast_gpu_dtype
get_autocast_gpu_dtype = _get_autocast_gpu_dtype
from paddle_jax.amp._casting import is_autocast_enabled as is_autocast_enabled
from paddle_jax.amp._casting import is_bfloat16_supported as is_bfloat16_supported
from paddle_jax.amp._casting import is_float16_supported as is_float16_supported
from paddle_jax.amp.amp_lists import white_list as white_list
def __getattr__(name: str) -> Any: ...
