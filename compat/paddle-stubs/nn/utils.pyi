# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.utils._parameters import clip_grad_norm_ as clip_grad_norm_
from paddle_jax.nn.utils._parameters import clip_grad_value_ as clip_grad_value_
from paddle_jax.nn.utils._parameters import parameters_to_vector as parameters_to_vector
from paddle_jax.nn.utils._reparametrize import remove_weight_norm as remove_weight_norm
from paddle_jax.nn.utils._reparametrize import spectral_norm as spectral_norm
from paddle_jax.nn.utils._parameters import vector_to_parameters as vector_to_parameters
from paddle_jax.nn.utils._reparametrize import weight_norm as weight_norm
def __getattr__(name: str) -> Any: ...
