"""Probability distributions. They are made of ordinary ops, so they run wherever those do."""

from .. import _lazy
from . import constraint, kl, transform, variable
from ._base import Distribution, ExponentialFamily
from ._categories import Categorical, Multinomial
from ._continuous_bernoulli import ContinuousBernoulli
from ._correlated import LKJCholesky, MultivariateNormal
from ._counts import Bernoulli, Binomial, Geometric, Poisson
from ._derived import Gumbel, Independent, LogNormal, TransformedDistribution
from ._gamma import Beta, Chi2, Dirichlet, Exponential, Gamma
from ._location import Cauchy, Laplace, Normal, StudentT, Uniform
from .kl import kl_divergence, register_kl
from .transform import *

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
