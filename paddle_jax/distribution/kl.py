"""The Kullback-Leibler divergence, found by the classes of its two arguments."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar

from .._core.tensor import Tensor
from ._base import Distribution, ExponentialFamily, sum_last
from ._categories import Categorical
from ._continuous_bernoulli import ContinuousBernoulli
from ._correlated import MultivariateNormal
from ._counts import Bernoulli, Binomial, Geometric, Poisson
from ._derived import Independent, LogNormal
from ._gamma import Beta, Dirichlet, Exponential, Gamma
from ._location import Cauchy, Laplace, Normal, Uniform

__all__ = ["kl_divergence", "register_kl"]

Rule = TypeVar("Rule", bound=Callable[[Any, Any], Tensor])
_REGISTER_TABLE: dict[tuple[type, type], Callable[[Any, Any], Tensor]] = {}


def register_kl(cls_p: type[Distribution], cls_q: type[Distribution]) -> Callable[[Rule], Rule]:
    """A decorator that makes a function of `p` and `q` the rule for these classes and their subclasses."""
    if not (issubclass(cls_p, Distribution) and issubclass(cls_q, Distribution)):
        raise TypeError(f"register_kl takes subclasses of Distribution, got {cls_p} and {cls_q}.")

    def register(rule: Rule) -> Rule:
        _REGISTER_TABLE[cls_p, cls_q] = rule
        return rule

    return register


def _dispatch(cls_p: type, cls_q: type) -> Callable[[Any, Any], Tensor]:
    """The rule for the nearest bases. Where the two sides disagree about that, `p` decides."""
    pairs = [(p, q) for p in cls_p.__mro__ for q in cls_q.__mro__ if (p, q) in _REGISTER_TABLE]
    if not pairs:
        raise NotImplementedError(
            f"There is no KL divergence from {cls_p.__name__} to {cls_q.__name__}; add one with register_kl."
        )
    rule, rival = _REGISTER_TABLE[pairs[0]], min(pairs, key=lambda pair: cls_q.__mro__.index(pair[1]))
    if _REGISTER_TABLE[rival] is not rule:
        remedy = f"register_kl({pairs[0][0].__name__}, {rival[1].__name__})"
        warnings.warn(f"Two rules fit this kl_divergence; settle it with {remedy}.", RuntimeWarning, stacklevel=3)
    return rule


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    """`KL(p || q)`: the mean under `p` of `p.log_prob(x) - q.log_prob(x)`."""
    return _dispatch(type(p), type(q))(p, q)


def _by_method(p: Distribution, q: Distribution) -> Tensor:
    return p.kl_divergence(q)


for _kind in (
    Bernoulli, Beta, Binomial, Categorical, Cauchy, ContinuousBernoulli, Dirichlet, Exponential, Gamma, Geometric,
    Laplace, LogNormal, MultivariateNormal, Normal, Poisson, Uniform,
):  # fmt: skip
    register_kl(_kind, _kind)(_by_method)


@register_kl(ExponentialFamily, ExponentialFamily)
def _kl_expfamily_expfamily(p: ExponentialFamily, q: ExponentialFamily) -> Tensor:
    """The Bregman divergence of the log normalizer."""
    if type(p) is not type(q):
        raise NotImplementedError(f"There is no KL divergence from {type(p).__name__} to {type(q).__name__}.")
    natural = q._natural_parameters
    return q._log_normalizer(*natural) - p._tangent_at(natural)


@register_kl(Independent, Independent)
def _summed_over_the_event(p: Independent, q: Independent) -> Tensor:
    if p._reinterpreted_batch_rank != q._reinterpreted_batch_rank:
        raise NotImplementedError("There is no KL divergence between Independents of different ranks.")
    terms = kl_divergence(p._base, q._base)
    return sum_last(terms.squeeze(-1) if isinstance(p._base, Categorical) else terms, p._reinterpreted_batch_rank)
