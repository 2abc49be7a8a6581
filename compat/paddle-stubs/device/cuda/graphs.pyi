# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle import CUDAPlace as CUDAPlace
from paddle import CustomPlace as CustomPlace
XPUPlace: Any
from paddle.device import is_compiled_with_cuda as is_compiled_with_cuda
from paddle.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from paddle.device import is_compiled_with_rocm as is_compiled_with_rocm
from paddle.device import is_compiled_with_xpu as is_compiled_with_xpu
