# Written by `python -m tests.api.stubs`.
from typing import Any
from typing import overload
commit: str
def cuda() -> str: 'The CUDA release that JAX was built for, or "False", as in Paddle.'
def cuda_archs() -> list[int]: 'None: XLA compiles for the GPU that it finds.'
def cudnn() -> str: 'The release of cuDNN, or "False".'
full_version: str
hip: Any
is_tagged: bool
major: str
minor: str
def nccl() -> str: ...
patch: str
rc: str
def show() -> None: ...
def tensorrt() -> str: ...
def xpu() -> str: 'What Paddle says of a library that it was built without.'
cinn = xpu
xpu_xccl = xpu
xpu_xhpc = xpu
xpu_xre = xpu
