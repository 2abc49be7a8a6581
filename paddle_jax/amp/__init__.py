"""Mixed precision: 16-bit arithmetic where it is safe, and float32 elsewhere. See docs/amp.md."""

from .. import _lazy
from ._casting import (
    amp_guard,
    auto_cast,
    autocast,
    get_autocast_cpu_dtype,
    get_autocast_dtype,
    get_autocast_gpu_dtype,
    is_autocast_enabled,
    is_bfloat16_supported,
    is_float16_supported,
)
from ._decorating import amp_decorate, decorate
from ._scaler import AmpScaler, GradScaler, OptimizerState
from .amp_lists import black_list, white_list

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
