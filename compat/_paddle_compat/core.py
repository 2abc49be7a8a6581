"""`paddle.base.core`: the names that Paddle code takes from its C++ extension."""

import enum
import importlib
from types import SimpleNamespace
from typing import Any

import numpy as np

import paddle_jax
from paddle_jax import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace, Size, Tensor
from paddle_jax._core import dtypes
from paddle_jax._core.base import flags
from paddle_jax._core.dispatch import borrowing, nan_check
from paddle_jax._core.dispatch.apply import packers
from paddle_jax._core.dispatch.convert import from_host
from paddle_jax._core.place import Place
from paddle_jax._core.random import Generator, default_generator
from paddle_jax._unsupported import unsupported
from paddle_jax.device import (
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)

from .extensions import REMEDY

DataType = paddle_jax.dtype
# The kinds of variable that are not dtypes. Every tensor here is of the first.
_Kind = enum.Enum(  # type: ignore[misc]
    "VarType",
    "DENSE_TENSOR SELECTED_ROWS FEED_MINIBATCH FETCH_LIST STEP_SCOPES DENSE_TENSOR_ARRAY PLACE_LIST READER RAW "
    "STRING STRINGS VOCAB SPARSE_COO",
)
eager = SimpleNamespace(
    Tensor=Tensor,
    register_saved_tensors_hooks=lambda *hooks: paddle_jax.autograd.saved_tensors_hooks(*hooks).__enter__(),
    reset_saved_tensors_hooks=packers.clear,
    ops=SimpleNamespace(legacy=SimpleNamespace()),
    _run_custom_op=unsupported("paddle.base.core.eager._run_custom_op", REMEDY),
)


class _OfVarTypes(type):
    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, DataType | _Kind)


class VarDesc:
    class VarType(metaclass=_OfVarTypes):
        """The older names of the dtypes, and the kinds of variable."""

        LOD_TENSOR = _Kind["DENSE_TENSOR"]
        FP8_E4M3FN, FP8_E5M2 = paddle_jax.float8_e4m3fn, paddle_jax.float8_e5m2
        FP16, BF16, FP32, FP64 = paddle_jax.float16, paddle_jax.bfloat16, paddle_jax.float32, paddle_jax.float64


for _name, _member in {**DataType.__members__, **_Kind.__members__}.items():
    setattr(VarDesc.VarType, _name, _member)


class GlobalVarGetterSetterRegistry:
    """The flags, as a mapping that can be written."""

    def __getitem__(self, name: str) -> Any:
        return flags.get(self._known(name))

    def __setitem__(self, name: str, value: Any) -> None:
        flags.assign(self._known(name), value)

    def __contains__(self, name: str) -> bool:
        return name in flags.TABLE

    is_public = __contains__

    def _known(self, name: str) -> str:
        if name not in self:
            raise RuntimeError(f"(NotFound) Paddle has no flag {name!r}.")
        return name

    def keys(self) -> set[str]:
        return set(flags.TABLE)

    def get(self, key: str, default: Any = None) -> Any:
        return flags.get(key) if key in self else default

    def get_default(self, key: str) -> Any:
        return flags.TABLE[self._known(key)][1]


globals = GlobalVarGetterSetterRegistry


def set_nan_inf_debug_path(path: str) -> None:
    nan_check.options.folder = path


def default_cpu_generator() -> Generator:
    return default_generator


def initial_seed() -> int:
    return default_generator.initial_seed()


def default_cuda_generator(device_id: int = 0) -> Generator:
    """One random stream serves every device."""
    return default_generator


default_xpu_generator = default_custom_device_generator = default_cuda_generator
_has_grad = paddle_jax.is_grad_enabled
Graph = unsupported("paddle.base.core.Graph", "XLA runs its own passes; change the model's Python instead.")


def _set_has_grad(enabled: bool) -> None:
    paddle_jax.set_grad_enabled(enabled)


def frombuffer(buffer: Any, dtype: Any, count: int = -1, offset: int = 0) -> Tensor:
    """A tensor that lies in a buffer of bytes."""
    return borrowing.over(np.frombuffer(buffer, dtypes.as_numpy(dtype), count, offset))


def size_of_dtype(dtype: Any) -> int:
    return dtypes.as_numpy(dtype).itemsize


def set_prim_eager_enabled(enabled: bool) -> None:
    """Paddle needs this for higher derivatives. Every op here has them, so it changes nothing."""


_set_prim_all_enabled = _set_prim_backward_enabled = _set_prim_forward_enabled = set_prim_eager_enabled


def _memory(statistic: str, peak: bool, device_id: int) -> int:
    if statistic not in ("Allocated", "Reserved"):
        raise ValueError(f"The statistic must be 'Allocated' or 'Reserved', got {statistic!r}.")
    read = getattr(paddle_jax.device.cuda, f"{'max_' * peak}memory_{statistic.lower()}")
    return read(device_id)  # type: ignore[no-any-return]


def device_memory_stat_current_value(statistic: str, device_id: int) -> int:
    return _memory(statistic, False, device_id)


def device_memory_stat_peak_value(statistic: str, device_id: int) -> int:
    return _memory(statistic, True, device_id)


def get_cuda_device_count() -> int:
    return paddle_jax.device.cuda.device_count()  # type: ignore[no-any-return]


def get_custom_device_count(device_type: str = "") -> int:
    """Paddle's plug-in devices and XPUs never appear here."""
    return 0


get_xpu_device_count = get_custom_device_count
_USE_DATA_PARALLEL = "Wrap the model in paddle.DataParallel."
EagerReducer = unsupported("paddle.base.core.EagerReducer", _USE_DATA_PARALLEL)
eager_assign_group_by_size = unsupported("paddle.base.core.eager_assign_group_by_size", _USE_DATA_PARALLEL)
op_proto_and_checker_maker = SimpleNamespace(
    OpRole=enum.IntEnum("OpRole", {"Forward": 0, "Backward": 1, "Optimize": 2, "LRSched": 16, "Loss": 256})
)


def __getattr__(name: str) -> Any:
    """Names from subpackages that load on first use."""
    if name in ("DenseTensor", "LoDTensor", "Scope"):
        return getattr(importlib.import_module("paddle_jax.static._scope"), name.replace("LoD", "Dense"))
    if name in ("AmpLevel", "_get_amp_attrs"):
        casting = importlib.import_module("paddle_jax.amp._casting")
        return casting.AmpLevel if name == "AmpLevel" else casting.AmpAttrs
    if name in ("AnalysisConfig", "PaddleInferPredictor"):
        return getattr(paddle_jax.inference, "Config" if name == "AnalysisConfig" else "Predictor")
    if name == "TracerEventType":
        return importlib.import_module("paddle_jax.profiler").TracerEventType
    raise AttributeError(name)
