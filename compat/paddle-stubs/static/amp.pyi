# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.amp._scaler import AmpScaler as AmpScaler
from paddle_jax.static.amp import AutoMixedPrecisionLists as AutoMixedPrecisionLists
from paddle_jax.static.amp import AutoMixedPrecisionListsBF16 as AutoMixedPrecisionListsBF16
from paddle_jax.static.amp import AutoMixedPrecisionLists as _CustomOpLists
CustomOpLists = _CustomOpLists
from paddle_jax.static._program import Operation as Operation
from paddle_jax.static.amp import OptimizerWithMixedPrecision as OptimizerWithMixedPrecision
from paddle_jax.amp._policy import Policy as Policy
from paddle_jax.static._program import Program as Program
from paddle_jax.static._stager import Stager as Stager
from paddle_jax._core.tensor import Tensor as Tensor
from paddle_jax.static._variable import Variable as Variable
def bf16_guard() -> Any: 'Mark the ops of a `with` block as the only ones to cast, for `decorate(use_amp_guard=True)` at "O2".'
from paddle_jax.static.amp import cast_model_to_fp16 as cast_model_to_fp16
from paddle_jax.static.amp import cast_parameters_to_fp16 as cast_parameters_to_fp16
from paddle_jax.static.amp import decorate as decorate
from paddle_jax.static.amp import decorate_bf16 as decorate_bf16
from paddle_jax._core.access import dtype_of as dtype_of
from paddle_jax.static._optimize import filled as filled
def fp16_guard() -> Any: 'Mark the ops of a `with` block as the only ones to cast, for `decorate(use_amp_guard=True)` at "O2".'
from paddle_jax.amp._policy import is_available as is_available
from paddle_jax.static.amp import minimize_scaled as minimize_scaled
from paddle_jax.static._stager import required as required
from paddle_jax.static.amp import scale_and_counts as scale_and_counts
def __getattr__(name: str) -> Any: ...
