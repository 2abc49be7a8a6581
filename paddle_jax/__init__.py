"""PaddlePaddle's Python API on JAX."""

import importlib as _importlib
import importlib.util as _importlib_util
from typing import Any as _Any

from . import _methods, autograd
from ._core import registry as _registry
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
from ._printing import set_printoptions
from ._version import __version__
from .autograd import enable_grad, grad, is_grad_enabled, no_grad, set_grad_enabled
from .ops import *

globals().update(_registry.IN_PLACE)

# Top-level names whose subpackage loads on first use, as the subpackages themselves do.
_LAZY: dict[str, str] = {
    "ParamAttr": "nn",
    "create_parameter": "nn",
}


def __getattr__(name: str) -> _Any:
    if name in _LAZY:
        found = globals()[name] = getattr(_importlib.import_module(f"{__name__}.{_LAZY[name]}"), name)
        return found
    if not name.startswith("_") and _importlib_util.find_spec(f"{__name__}.{name}"):
        return _importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"paddle_jax does not provide `paddle.{name}`")
