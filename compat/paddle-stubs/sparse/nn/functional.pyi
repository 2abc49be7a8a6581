# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.sparse.nn.functional._activations import attention as attention
from paddle_jax.sparse.nn.functional._windows import conv2d as conv2d
from paddle_jax.sparse.nn.functional._windows import conv3d as conv3d
from paddle_jax.sparse.nn.functional._activations import leaky_relu as leaky_relu
from paddle_jax.sparse.nn.functional._windows import max_pool3d as max_pool3d
def relu(x: Any, name: str | None = None) -> Any: '`relu` of each stored value.'
def relu6(x: Any, name: str | None = None) -> Any: '`relu6` of each stored value.'
from paddle_jax.sparse.nn.functional._activations import softmax as softmax
from paddle_jax.sparse.nn.functional._windows import subm_conv2d as subm_conv2d
from paddle_jax.sparse.nn.functional._windows import subm_conv2d as _subm_conv2d_igemm
subm_conv2d_igemm = _subm_conv2d_igemm
from paddle_jax.sparse.nn.functional._windows import subm_conv3d as subm_conv3d
from paddle_jax.sparse.nn.functional._windows import subm_conv3d as _subm_conv3d_igemm
subm_conv3d_igemm = _subm_conv3d_igemm
def __getattr__(name: str) -> Any: ...
