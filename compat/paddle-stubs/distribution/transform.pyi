# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.distribution.transform import AbsTransform as AbsTransform
from paddle_jax.distribution.transform import AffineTransform as AffineTransform
from paddle_jax.distribution._transform import ChainTransform as ChainTransform
from paddle_jax.distribution.transform import ExpTransform as ExpTransform
from paddle_jax.distribution._transform import IndependentTransform as IndependentTransform
from paddle_jax.distribution.transform import PowerTransform as PowerTransform
from paddle_jax.distribution.transform import ReshapeTransform as ReshapeTransform
from paddle_jax.distribution.transform import SigmoidTransform as SigmoidTransform
from paddle_jax.distribution.transform import SoftmaxTransform as SoftmaxTransform
from paddle_jax.distribution._transform import StackTransform as StackTransform
from paddle_jax.distribution.transform import StickBreakingTransform as StickBreakingTransform
from paddle_jax.distribution.transform import TanhTransform as TanhTransform
from paddle_jax.distribution._transform import Transform as Transform
def __getattr__(name: str) -> Any: ...
