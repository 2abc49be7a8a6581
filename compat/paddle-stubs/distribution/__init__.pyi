# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import constraint as constraint
from . import kl as kl
from . import transform as transform
from . import variable as variable
from paddle_jax.distribution.transform import AbsTransform as AbsTransform
from paddle_jax.distribution.transform import AffineTransform as AffineTransform
from paddle_jax.distribution._counts import Bernoulli as Bernoulli
from paddle_jax.distribution._gamma import Beta as Beta
from paddle_jax.distribution._counts import Binomial as Binomial
from paddle_jax.distribution._categories import Categorical as Categorical
from paddle_jax.distribution._location import Cauchy as Cauchy
from paddle_jax.distribution._transform import ChainTransform as ChainTransform
from paddle_jax.distribution._gamma import Chi2 as Chi2
from paddle_jax.distribution._continuous_bernoulli import ContinuousBernoulli as ContinuousBernoulli
from paddle_jax.distribution._gamma import Dirichlet as Dirichlet
from paddle_jax.distribution._base import Distribution as Distribution
from paddle_jax.distribution.transform import ExpTransform as ExpTransform
from paddle_jax.distribution._gamma import Exponential as Exponential
from paddle_jax.distribution._base import ExponentialFamily as ExponentialFamily
from paddle_jax.distribution._gamma import Gamma as Gamma
from paddle_jax.distribution._counts import Geometric as Geometric
from paddle_jax.distribution._derived import Gumbel as Gumbel
from paddle_jax.distribution._derived import Independent as Independent
from paddle_jax.distribution._transform import IndependentTransform as IndependentTransform
from paddle_jax.distribution._correlated import LKJCholesky as LKJCholesky
from paddle_jax.distribution._location import Laplace as Laplace
from paddle_jax.distribution._derived import LogNormal as LogNormal
from paddle_jax.distribution._categories import Multinomial as Multinomial
from paddle_jax.distribution._correlated import MultivariateNormal as MultivariateNormal
from paddle_jax.distribution._location import Normal as Normal
from paddle_jax.distribution._counts import Poisson as Poisson
from paddle_jax.distribution.transform import PowerTransform as PowerTransform
from paddle_jax.distribution.transform import ReshapeTransform as ReshapeTransform
from paddle_jax.distribution.transform import SigmoidTransform as SigmoidTransform
from paddle_jax.distribution.transform import SoftmaxTransform as SoftmaxTransform
from paddle_jax.distribution._transform import StackTransform as StackTransform
from paddle_jax.distribution.transform import StickBreakingTransform as StickBreakingTransform
from paddle_jax.distribution._location import StudentT as StudentT
from paddle_jax.distribution.transform import TanhTransform as TanhTransform
from paddle_jax.distribution._transform import Transform as Transform
from paddle_jax.distribution._derived import TransformedDistribution as TransformedDistribution
from paddle_jax.distribution._location import Uniform as Uniform
from paddle_jax.distribution.kl import kl_divergence as kl_divergence
from paddle_jax.distribution.kl import register_kl as register_kl
def __getattr__(name: str) -> Any: ...
