# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import lazy_init as lazy_init
from paddle_jax.nn.initializer._fixed import Assign as Assign
from paddle_jax.nn.initializer._fixed import Bilinear as Bilinear
from paddle_jax.nn.initializer._fixed import Constant as Constant
from paddle_jax.nn.initializer._fixed import ConstantInitializer as ConstantInitializer
from paddle_jax.nn.initializer._fixed import Dirac as Dirac
from paddle_jax.nn.initializer._base import Initializer as Initializer
from paddle_jax.nn.initializer._random import KaimingNormal as KaimingNormal
from paddle_jax.nn.initializer._random import KaimingUniform as KaimingUniform
from paddle_jax.nn.initializer._random import MSRAInitializer as MSRAInitializer
from paddle_jax.nn.initializer._random import Normal as Normal
from paddle_jax.nn.initializer._random import NormalInitializer as NormalInitializer
from paddle_jax.nn.initializer._fixed import NumpyArrayInitializer as NumpyArrayInitializer
from paddle_jax.nn.initializer._random import Orthogonal as Orthogonal
from paddle_jax.nn.initializer._random import TruncatedNormal as TruncatedNormal
from paddle_jax.nn.initializer._random import TruncatedNormalInitializer as TruncatedNormalInitializer
from paddle_jax.nn.initializer._random import Uniform as Uniform
from paddle_jax.nn.initializer._random import UniformInitializer as UniformInitializer
from paddle_jax.nn.initializer._random import XavierInitializer as XavierInitializer
from paddle_jax.nn.initializer._random import XavierNormal as XavierNormal
from paddle_jax.nn.initializer._random import XavierUniform as XavierUniform
from paddle_jax.nn.initializer._base import calculate_gain as calculate_gain
from paddle_jax.nn.initializer._base import set_global_initializer as set_global_initializer
def __getattr__(name: str) -> Any: ...
