# Written by `python -m tests.api.stubs`.
from paddle.amp import auto_cast as _auto_cast
from paddle.amp import decorate as _decorate
from paddle.base.core import AmpLevel
from paddle.nn import Layer
from typing import Any
from typing import overload
from paddle.static.amp import OptimizerWithMixedPrecision as OptimizerWithMixedPrecision
_current_expected_place: Any
_dygraph_tracer: Any
_in_amp_guard: Any
_in_pure_fp16_guard: Any
_update_list: Any
def amp_global_state() -> Any: ...
def amp_state() -> dict[str, Any]: 'The arguments of the innermost `auto_cast`, or None outside all.'
from paddle.amp import auto_cast as auto_cast
from paddle import autocast as autocast
from paddle.amp import black_list as black_list
from paddle.base import core as core
from paddle.amp import decorate as decorate
from paddle.framework import dygraph_only as dygraph_only
from paddle import get_autocast_dtype as get_autocast_dtype
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
from paddle import is_autocast_enabled as is_autocast_enabled
def need_keep_fp32(layer: Layer, dtype: str) -> bool: ...
paddle: Any
from paddle.amp import white_list as white_list
AMP_LEVEL = AmpLevel
amp_decorate = _decorate
amp_guard = _auto_cast
