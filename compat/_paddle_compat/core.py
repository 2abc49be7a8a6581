"""`paddle.base.core`: the names that Paddle code takes from its C++ extension."""

from types import SimpleNamespace

import paddle_jax
from paddle_jax import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace, Size, Tensor
from paddle_jax._core.place import Place
from paddle_jax._core.random import Generator, default_generator
from paddle_jax.device import (
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)

DataType = paddle_jax.dtype
eager = SimpleNamespace(Tensor=Tensor)
VarDesc = SimpleNamespace(
    VarType=SimpleNamespace(
        **{name: each for name, each in vars(DataType).items() if name.isupper()},
        FP16=paddle_jax.float16,
        BF16=paddle_jax.bfloat16,
        FP32=paddle_jax.float32,
        FP64=paddle_jax.float64,
    )
)


def default_cpu_generator() -> Generator:
    return default_generator


def initial_seed() -> int:
    return default_generator.initial_seed()
