# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.optimizer.lr._cycles import CosineAnnealingDecay as CosineAnnealingDecay
from paddle_jax.optimizer.lr._cycles import CosineAnnealingWarmRestarts as CosineAnnealingWarmRestarts
from paddle_jax.optimizer.lr._cycles import CyclicLR as CyclicLR
from paddle_jax.optimizer.lr._decays import ExponentialDecay as ExponentialDecay
from paddle_jax.optimizer.lr._decays import InverseTimeDecay as InverseTimeDecay
from paddle_jax.optimizer.lr._scheduler import LRScheduler as LRScheduler
from paddle_jax.optimizer.lr._decays import LambdaDecay as LambdaDecay
from paddle_jax.optimizer.lr._decays import LinearLR as LinearLR
from paddle_jax.optimizer.lr._decays import LinearWarmup as LinearWarmup
from paddle_jax.optimizer.lr._decays import MultiStepDecay as MultiStepDecay
from paddle_jax.optimizer.lr._decays import MultiplicativeDecay as MultiplicativeDecay
from paddle_jax.optimizer.lr._decays import NaturalExpDecay as NaturalExpDecay
from paddle_jax.optimizer.lr._decays import NoamDecay as NoamDecay
from paddle_jax.optimizer.lr._cycles import OneCycleLR as OneCycleLR
from paddle_jax.optimizer.lr._decays import PiecewiseDecay as PiecewiseDecay
from paddle_jax.optimizer.lr._decays import PolynomialDecay as PolynomialDecay
from paddle_jax.optimizer.lr._plateau import ReduceOnPlateau as ReduceOnPlateau
from paddle_jax.optimizer.lr._decays import StepDecay as StepDecay
def __getattr__(name: str) -> Any: ...
