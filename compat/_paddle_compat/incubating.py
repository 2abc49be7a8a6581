"""The corners of `paddle.incubate` that libraries import: offloading, tuning switches, and other hardware."""

from typing import Any

from paddle_jax import CPUPlace, Tensor
from paddle_jax._core.place import current_place
from paddle_jax._unsupported import unsupported
from paddle_jax.incubate import inference  # noqa: F401


class _Done:
    """A finished copy. Values never change, so whoever reads one waits for it then."""

    def is_completed(self) -> bool:
        return True

    def wait(self) -> None:
        pass

    cpu_wait = cuda_wait = synchronize = wait


def create_async_load() -> object:
    """A token for the functions below, which need no stream of their own."""
    return object()


def async_offload(src_tensor: Tensor, async_load: Any) -> tuple[Tensor, _Done]:
    return src_tensor._copy_to(CPUPlace()), _Done()


def async_reload(src_tensor: Tensor, async_load: Any) -> tuple[Tensor, _Done]:
    return src_tensor._copy_to(current_place()), _Done()


def async_offload_with_offset(
    src_tensor: Tensor, dst_tensor: Tensor, src_offset: int, dst_offset: int, offload_size: int, async_loader: Any
) -> _Done:
    """Copy `offload_size` elements from one vector to another."""
    part = src_tensor._slice(src_offset, src_offset + offload_size)
    dst_tensor._slice(dst_offset, dst_offset + offload_size).set_value(part)
    return _Done()


def set_config(config: Any = None) -> None:
    """`autotune.set_config`: XLA tunes kernels and layouts by itself, so this changes nothing."""


def is_inference_mode(function: Any) -> bool:
    """Whether `incubate.inference` has compiled `function`, which here it never has."""
    return False


compile = unsupported("paddle.incubate.cc.compile", "XLA fuses every model; use paddle.jit.to_static.")
ResNetBasicBlock = unsupported("paddle.incubate.xpu.resnet_block.ResNetBasicBlock", "Use vision.models.resnet.")
resnet_basic_block = unsupported(
    "paddle.incubate.xpu.resnet_block.resnet_basic_block", "Use vision.models.resnet."
)
