# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.activations import CELU as CELU
from paddle_jax.nn.layers.activations import ELU as ELU
from paddle_jax.nn.layers.activations import GELU as GELU
from paddle_jax.nn.layers.activations import GLU as GLU
from paddle_jax.nn.layers.activations import Hardshrink as Hardshrink
from paddle_jax.nn.layers.activations import Hardsigmoid as Hardsigmoid
from paddle_jax.nn.layers.activations import Hardswish as Hardswish
from paddle_jax.nn.layers.activations import Hardtanh as Hardtanh
from paddle_jax.nn.layers.activations import LeakyReLU as LeakyReLU
from paddle_jax.nn.layers.activations import LogSigmoid as LogSigmoid
from paddle_jax.nn.layers.activations import LogSoftmax as LogSoftmax
from paddle_jax.nn.layers.activations import Maxout as Maxout
from paddle_jax.nn.layers.activations import Mish as Mish
from paddle_jax.nn.layers.activations import PReLU as PReLU
from paddle_jax.nn.layers.activations import RReLU as RReLU
from paddle_jax.nn.layers.activations import ReLU as ReLU
from paddle_jax.nn.layers.activations import ReLU6 as ReLU6
from paddle_jax.nn.layers.activations import SELU as SELU
from paddle_jax.nn.layers.activations import Silu as _SiLU
SiLU = _SiLU
from paddle_jax.nn.layers.activations import Sigmoid as Sigmoid
from paddle_jax.nn.layers.activations import Silu as Silu
from paddle_jax.nn.layers.activations import Softmax as Softmax
from paddle_jax.nn.layers.activations import Softmax2D as Softmax2D
from paddle_jax.nn.layers.activations import Softplus as Softplus
from paddle_jax.nn.layers.activations import Softshrink as Softshrink
from paddle_jax.nn.layers.activations import Softsign as Softsign
from paddle_jax.nn.layers.activations import Swish as Swish
from paddle_jax.nn.layers.activations import Tanh as Tanh
from paddle_jax.nn.layers.activations import Tanhshrink as Tanhshrink
from paddle_jax.nn.layers.activations import ThresholdedReLU as ThresholdedReLU
def __getattr__(name: str) -> Any: ...
