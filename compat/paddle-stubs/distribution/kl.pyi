# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.distribution import Bernoulli as Bernoulli
from paddle.distribution import Beta as Beta
from paddle.distribution import Binomial as Binomial
from paddle.distribution import Categorical as Categorical
from paddle.distribution import Cauchy as Cauchy
from paddle.distribution import ContinuousBernoulli as ContinuousBernoulli
from paddle.distribution import Dirichlet as Dirichlet
from paddle.distribution import Distribution as Distribution
from paddle.distribution import Exponential as Exponential
from paddle.distribution import ExponentialFamily as ExponentialFamily
from paddle.distribution import Gamma as Gamma
from paddle.distribution import Geometric as Geometric
from paddle.distribution import Laplace as Laplace
from paddle.distribution import LogNormal as LogNormal
from paddle.distribution import MultivariateNormal as MultivariateNormal
from paddle.distribution import Normal as Normal
from paddle.distribution import Poisson as Poisson
from paddle.distribution import Uniform as Uniform
_REGISTER_TABLE: Any
_dispatch: Any
_kl_expfamily_expfamily: Any
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.distribution import kl_divergence as kl_divergence
paddle: Any
from paddle.distribution import register_kl as register_kl
