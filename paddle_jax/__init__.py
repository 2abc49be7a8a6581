"""PaddlePaddle's Python API on JAX.

`help()` on the most used names gives their arguments and an example; on the rest, a summary and the address of
Paddle's reference. Wherever an op takes `name`, it does not affect the result.
"""

import os as _os
import sys as _sys

from ._core.base import collector as _collector
from ._core.base import stack as _stack

with _collector.importing():
    from . import _installation

    _stack.with_room(__import__, "jax")
    from . import _lazy, _methods, autograd
from ._core.dispatch import registry as _registry
from ._core.dtypes import (
    bfloat16,
    complex64,
    complex128,
    dtype,
    float8_e4m3fn,
    float8_e5m2,
    float16,
    float32,
    float64,
    get_default_dtype,
    int8,
    int16,
    int32,
    int64,
    set_default_dtype,
    uint8,
    uint16,
    uint32,
    uint64,
)
from ._core.dtypes import bool_ as bool
from ._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace
from ._core.tensor import Size, Tensor
from ._explain import explain, explaining
from ._printing import set_printoptions
from ._version import __version__
from .autograd import enable_grad, grad, is_grad_enabled, no_grad, set_grad_enabled
from .device import (
    IPUPlace,
    XPUPinnedPlace,
    XPUPlace,
    device_guard,
    get_cudnn_version,
    get_default_device,
    get_device,
    get_device_module,
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_distribute,
    is_compiled_with_ipu,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
    set_default_device,
    set_device,
)
from .framework import disable_signal_handler, disable_static, enable_static, get_flags, in_dynamic_mode, set_flags
from .ops import *

globals().update(_registry.IN_PLACE)
globals().update(half=float16, float=float32, double=float64, cfloat=complex64, cdouble=complex128)
globals().update(short=int16, int=int32, long=int64)

# Top-level names whose subpackage loads on first use, as the subpackages themselves do.
_LAZY: dict[str, str] = {
    "LazyGuard": "nn.initializer.lazy_init",
    "DataParallel": "distributed",
    "Model": "hapi",
    **dict.fromkeys(("autocast", "is_autocast_enabled"), "amp"),
    **dict.fromkeys(("get_autocast_dtype", "get_autocast_cpu_dtype", "get_autocast_gpu_dtype"), "amp"),
    "ParamAttr": "nn",
    "batch": "reader",
    "flops": "hapi",
    "summary": "hapi",
    "create_parameter": "nn",
    **dict.fromkeys(
        ("adaptive_avg_pool1d", "conv1d", "conv2d", "conv3d", "group_norm", "layer_norm"), "nn.functional"
    ),
    **dict.fromkeys(("disable_compat", "enable_compat", "use_compat_guard"), "compat"),
    "save": "checkpoint",
    "load": "checkpoint",
    "async_save": "checkpoint",
    "clear_async_save_task_queue": "checkpoint",
    **{f"{kind}_window": "audio" for kind in ("bartlett", "blackman", "hamming", "hann", "kaiser")},
}

# A star import leaves Python's own `int` alone, as Paddle's does.
globals()["__all__"] = [name for name in (*_lazy.exports(globals()), *_LAZY) if name != "int"]
__getattr__ = _lazy.loader(__name__, _LAZY)
_lazy.adopt(_sys.modules[__name__])

if _os.environ.get("PADDLE_TRAINERS_NUM", "1") != "1":  # a job must be joined before the first array is made
    from .distributed import _job

    _job.join_if_launched()
