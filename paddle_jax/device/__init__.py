"""Choosing the device, and asking what there is. The module can be called, as `torch.device` can."""

import contextlib as _contextlib
import importlib as _importlib
import sys as _sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Self

from .. import _lazy
from .._core import place as _place
from .._core.base import flags as _flags
from .._core.base import settings as _settings
from .._core.base import tracebacks
from .._core.ir import kernel as _kernel
from .._core.ir import templates as _templates
from .._core.place import Place
from .._core.runtime import policy as _policy
from .._core.runtime import scheduler as _scheduler
from .._core.runtime import tape as _tape
from .._core.tensor import Tensor
from .._unsupported import unsupported as _unsupported
from ..ops.coercion import (
    BFloat16Tensor,
    BoolTensor,
    ByteTensor,
    CharTensor,
    DoubleTensor,
    FloatTensor,
    HalfTensor,
    IntTensor,
    LongTensor,
    ShortTensor,
)  # fmt: skip
from . import cuda
from ._hardware import (
    empty_cache,
    get_device_capability,
    get_device_name,
    get_device_properties,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
    reset_peak_memory_stats,
)  # fmt: skip
from ._streams import Event, Stream, current_stream, set_stream, stream_guard, synchronize
from ._streams import to_place as _convert_to_place
from ._torch_style import (
    amp,
    get_rng_state,
    ipc_collect,
    is_current_stream_capturing,
    manual_seed,
    nvtx,
    set_rng_state,
)  # fmt: skip

__getattr__ = _lazy.loader(__name__)

XPUPlace = _unsupported("paddle.device.XPUPlace", "Use CUDAPlace, or CustomPlace('tpu').")
XPUPinnedPlace = _unsupported("paddle.device.XPUPinnedPlace", "Use CUDAPinnedPlace.")
IPUPlace = _unsupported("paddle.device.IPUPlace", "Use CUDAPlace, or CustomPlace('tpu').")
get_stream_from_external = _unsupported(
    "paddle.device.get_stream_from_external", "XLA owns its streams; exchange tensors through DLPack."
)
StreamContext = stream = stream_guard
manual_seed_all, device_to_place = manual_seed, _convert_to_place


def _forget_programs() -> None:
    """Flags decide how ops are lowered and compiled for a GPU."""
    _tape.synchronize()
    _policy.compiler.wait()
    _kernel.cache.clear()
    _templates.forget_all()
    _scheduler.forget_all()


def _follow_gpu_flags() -> None:
    if _place.has_started() and not _settings.forked and _place.devices("gpu"):
        _forget_programs()


_flags.on_change(("FLAGS_cudnn_allow_tf32", "FLAGS_cublas_allow_tf32", *_flags.DETERMINISM), _follow_gpu_flags)


@tracebacks.hiding
def set_device(device: Any) -> Place:
    """Make new tensors on a device such as "cpu", "gpu:1" or "tpu". Those that exist stay where they are.

    Args:
        device: Such a string, or a place. The place is returned.

    Example:
        >>> paddle.set_device("cpu")
        Place(cpu)
    """
    chosen = _convert_to_place(device)
    _place.select(chosen)
    return chosen


def get_device(input: Tensor | None = None) -> Any:
    """The current device, such as "cpu" or "gpu:0"; or the number of a tensor's device, -1 for the CPU.

    Args:
        input: The tensor to ask about.

    Example:
        >>> paddle.device.get_device(paddle.ones([1]).cpu())
        -1
    """
    if input is not None:
        return -1 if input.place.is_cpu_place() else input.place.get_device_id()
    return _place.current_place()._label


@_contextlib.contextmanager
def device_guard(device: Any) -> Iterator[None]:
    """Make new tensors on `device` inside a `with` block."""
    before = _place.current_place()
    set_device(device)
    try:
        yield
    finally:
        set_device(before)


def device_count(device: str | None = None) -> int:
    """How many devices there are of the given kind; by default, how many accelerators."""
    if device is None:
        return sum(each.platform != "cpu" for each in _place.devices())
    return len(_place.devices(device.partition(":")[0]))


def is_available() -> bool:
    """Whether there is an accelerator."""
    return device_count() > 0


def current_device() -> int:
    return _place.current_place().get_device_id()


def is_bf16_supported(including_emulation: bool = True) -> bool:
    """Whether there is an accelerator that computes in bfloat16. XLA emulates it on GPUs before Ampere."""
    return is_available() and (including_emulation or not 0 < get_device_capability()[0] < 8)


def get_cudnn_version() -> int | None:
    """The version of the cuDNN that the `cuda` extra installed, such as 91200 for 9.12.0; None without a GPU."""
    from importlib import metadata

    for name in ("nvidia-cudnn-cu13", "nvidia-cudnn-cu12") if _place.devices("gpu") else ():
        with _contextlib.suppress(metadata.PackageNotFoundError):
            major, minor, patch = map(int, metadata.version(name).split(".")[:3])
            return 10_000 * major + 100 * minor + patch
    return None


def is_compiled_with_distribute() -> bool:
    return True


class Device(str):
    """A device's name, such as "cuda:0", with a `type` and an `index`. It is current inside a `with` block."""

    type: str
    index: Any

    def __new__(cls, type: Any = None, index: int | None = None) -> Self:
        if isinstance(type, Place):
            type = type._label.replace("gpu:", "cuda:")
        elif isinstance(type, int):
            type = f"cuda:{type}"
        elif not isinstance(type, str):
            raise TypeError(f"A device is a string, a number or a Place, got {type!r}.")
        kind, _, number = type.lower().partition(":")
        if kind not in ("cpu", "cuda", "gpu", "tpu", "xpu") and not is_compiled_with_custom_device(kind):
            raise ValueError(f"There is no kind of device named {kind!r}.")
        index = None if kind == "cpu" else int(number or 0) if index is None else index
        self = super().__new__(cls, kind if index is None else f"{kind}:{index}")
        vars(self).update(type=kind, index=index, _outer=[])
        return self

    def __enter__(self) -> Self:
        before = _place.current_place()
        set_device(self)
        vars(self)["_outer"].append(before)
        return self

    def __exit__(self, *exception: object) -> None:
        set_device(vars(self)["_outer"].pop())


def get_default_device() -> Device:
    return Device(_place.current_place())


def set_default_device(device: Any) -> None:
    set_device(device)


def get_device_module(device: Any = None) -> ModuleType:
    """The module with the functions for a kind of device, by default the current one."""
    kind = get_default_device().type if device is None else Device(device).type
    paths = {"cpu": ".", "cuda": "..cuda", "gpu": "..cuda", "xpu": ".xpu"}
    return _importlib.import_module(paths.get(kind, ".custom_device"), __name__)


def get_all_device_type() -> list[str]:
    """The kinds of accelerator that JAX sees."""
    return sorted({each.platform for each in _place.devices()} - {"cpu"})


def get_all_custom_device_type() -> list[str]:
    """The kinds of accelerator other than GPUs, such as "tpu".

    Example:
        >>> "gpu" in paddle.device.get_all_custom_device_type()
        False
    """
    return [kind for kind in get_all_device_type() if kind != "gpu"]


def get_available_device() -> list[str]:
    return [f"{kind}:{index}" for kind in get_all_device_type() for index in range(device_count(kind))]


def get_available_custom_device() -> list[str]:
    return [label for label in get_available_device() if not label.startswith("gpu:")]


def is_compiled_with_cuda() -> bool:
    """Whether JAX sees a GPU. As in Paddle, an AMD one counts.

    It tells of this machine, not of how the package was built.

    Example:
        >>> device = "gpu" if paddle.is_compiled_with_cuda() else "cpu"
    """
    return cuda.device_count() > 0


def is_compiled_with_rocm() -> bool:
    return bool(_place.devices("rocm"))


def is_compiled_with_custom_device(device_type: str) -> bool:
    return device_type in get_all_custom_device_type()


def is_compiled_with_xpu() -> bool:
    """Never: JAX has no back end for Kunlun XPUs, Graphcore IPUs or Paddle's CINN.

    Example:
        >>> paddle.is_compiled_with_xpu()
        False
    """
    return False


is_compiled_with_ipu = is_compiled_with_cinn = is_compiled_with_xpu
device = device_guard
_TYPES = ("Any", "Iterator", "ModuleType", "Place", "Self", "Tensor")
globals()["__all__"] = [name for name in _lazy.exports(globals()) if name not in _TYPES]


class _CallableModule(ModuleType):
    def __call__(self, type: Any = None, index: int | None = None) -> Device:
        return Device(type, index)


_sys.modules[__name__].__class__ = _CallableModule
