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
def amp_guard(enable: bool = True, custom_white_list: Any = None, custom_black_list: Any = None, level: str = 'O1', dtype: Any = 'float16', use_promote: bool = True) -> Any: 'Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.'
def auto_cast(enable: bool = True, custom_white_list: Any = None, custom_black_list: Any = None, level: str = 'O1', dtype: Any = 'float16', use_promote: bool = True) -> Any: 'Run white-listed ops in `dtype` and black-listed ones in float32, in a `with` block or decorated function.'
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
