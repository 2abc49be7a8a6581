"""Gamma, Poisson and binomial draws by rejection. They are traced loops, so they read no value."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .._core import dtypes, random
from .._core.dispatch.op import Array, Scalar, op
from .._core.dispatch.registry import api
from .._core.ir.value import Shape
from .._core.tensor import Tensor

# Each round accepts most proposals. The limit ends the loop for parameters that are not valid.
_MOST_ROUNDS = 64
# Counts with a smaller mean come from inverting the distribution function.
_REJECTION_FROM_MEAN = 10.0
_MOST_INVERSION_STEPS = 100
# Below this logarithm of a gamma value, the distribution function is a plain power.
_POWER_LAW_BELOW = -36.0


def _round_key(key: Scalar, index: Any) -> Array:
    return random.bits(key, (_MOST_ROUNDS + 1,))[index]


def _open_uniform(key: Scalar, shape: Shape) -> Array:
    return jnp.maximum(random.uniform(key, shape, dtypes.FLOAT64), 2.0**-54)


def _first_accepted(key: Scalar, shape: Shape, propose: Callable[[Array, Array], tuple[Array, Array]]) -> Array:
    """`propose` turns two uniform arrays into candidates and says which it accepts. NaN if it accepts none."""

    def attempt(state: tuple[Array, Array]) -> tuple[Array, Array]:
        index, found = state
        candidate, accepted = propose(*_open_uniform(_round_key(key, index), (2, *shape)))
        return index + 1, jnp.where(jnp.isnan(found) & accepted, candidate, found)

    def unfinished(state: tuple[Array, Array]) -> Array:
        return (state[0] < _MOST_ROUNDS) & jnp.isnan(state[1]).any()

    return lax.while_loop(unfinished, attempt, (np.int32(0), jnp.full(shape, np.nan, dtypes.FLOAT64)))[1]


def _spare_uniform(key: Scalar, shape: Shape) -> Array:
    """Uniform values that are independent of those of `_first_accepted`."""
    return _open_uniform(_round_key(key, _MOST_ROUNDS), shape)


@jax.custom_jvp
def _as_function_of(concentration: Array, log_value: Array) -> Array:
    """A drawn `log_value`, which moves with `concentration` so that its quantile stays the same."""
    return log_value


@_as_function_of.defjvp
def _implicit_slope(primals: tuple[Array, Array], tangents: tuple[Array, Array]) -> tuple[Array, Array]:
    a, log_value = primals
    log_x = jnp.maximum(log_value, _POWER_LAW_BELOW)
    density = jnp.exp(a * log_x - jnp.exp(log_x) - lax.lgamma(a))
    exact = -lax.igamma_grad_a(a, jnp.exp(log_x)) / density
    slope = jnp.where(log_value < _POWER_LAW_BELOW, (lax.digamma(a + 1) - log_value) / a, exact)
    return log_value, slope * tangents[0]


@op
def _log_gamma(key: Scalar, concentration: Array) -> Array:
    """Marsaglia and Tsang's method for `a + 1`, times `uniform ** (1 / a)`."""
    wide = concentration.astype(dtypes.FLOAT64)
    a = lax.stop_gradient(wide)
    d = a + 2 / 3

    def propose(first: Array, second: Array) -> tuple[Array, Array]:
        z = np.sqrt(2) * lax.erf_inv(2 * first - 1)
        cube = (1 + z / jnp.sqrt(9 * d)) ** 3
        return jnp.log(d * cube), jnp.log(second) < z * z / 2 + d * (1 - cube + jnp.log(cube))

    drawn = _first_accepted(key, a.shape, propose) + jnp.log(_spare_uniform(key, a.shape)) / a
    return _as_function_of(wide, jnp.where(a >= 0, drawn, np.nan)).astype(concentration.dtype)


def _by_inversion(key: Scalar, mass_of_zero: Array, ratio: Callable[[Array], Array]) -> Array:
    """Counts whose mass at `k` is `ratio(k)` times that at `k - 1`."""

    def step(state: tuple[Array, ...]) -> tuple[Array, ...]:
        k, mass, rest, count = state
        beyond = (rest > mass) & (ratio(k) > 0)
        return k + 1, mass * ratio(k), jnp.where(beyond, rest - mass, 0.0), count + beyond

    def unfinished(state: tuple[Array, ...]) -> Array:
        return (state[0] < _MOST_INVERSION_STEPS) & (state[2] > 0).any()

    start = (np.float64(1), mass_of_zero, _spare_uniform(key, mass_of_zero.shape), jnp.zeros_like(mass_of_zero))
    return lax.while_loop(unfinished, step, start)[3]


def _by_rejection(key: Scalar, centre: Array, a: Array, b: Array, log_ratio: Callable[[Array], Array]) -> Array:
    """Hörmann's transformed rejection. `log_ratio(k)` is the log mass at `k`, less that of the hat's height."""

    def propose(first: Array, second: Array) -> tuple[Array, Array]:
        u = first - 0.5
        margin = 0.5 - jnp.abs(u)
        k = jnp.floor((2 * a / margin + b) * u + centre)
        return k, (k >= 0) & (jnp.log(second / (a / margin**2 + b)) <= log_ratio(k))

    return _first_accepted(key, centre.shape, propose)


@op(differentiable=False)
def _poisson(key: Scalar, rate: Array) -> Array:
    mean = rate.astype(dtypes.FLOAT64)
    small, large = jnp.minimum(mean, _REJECTION_FROM_MEAN), jnp.maximum(mean, _REJECTION_FROM_MEAN)
    b = 0.931 + 2.53 * jnp.sqrt(large)
    offset = large + jnp.log(1.1239 + 1.1328 / (b - 3.4))
    many = _by_rejection(
        key, large + 0.43, 0.02483 * b - 0.059, b, lambda k: k * jnp.log(large) - lax.lgamma(k + 1) - offset
    )
    few = _by_inversion(key, jnp.exp(-small), lambda k: small / k)
    return jnp.where(mean >= 0, jnp.where(mean < _REJECTION_FROM_MEAN, few, many), np.nan).astype(rate.dtype)


@op(differentiable=False)
def _binomial(key: Scalar, count: Array, probs: Array) -> Array:
    trials, chance = count.astype(dtypes.FLOAT64), probs.astype(dtypes.FLOAT64)
    rarer = jnp.minimum(chance, 1 - chance)
    is_few = trials * rarer < _REJECTION_FROM_MEAN
    small = jnp.where(is_few, rarer, 0.0)
    few = _by_inversion(
        key, jnp.exp(trials * jnp.log1p(-small)), lambda k: (trials - k + 1) / k * small / (1 - small)
    )

    n, p = jnp.where(is_few, 100.0, trials), jnp.where(is_few, 0.5, rarer)
    spread = jnp.sqrt(n * p * (1 - p))
    b = 1.15 + 2.53 * spread

    def log_mass(k: Array) -> Array:
        return jnp.where(k > n, -np.inf, k * jnp.log(p / (1 - p)) - lax.lgamma(k + 1) - lax.lgamma(n - k + 1))

    offset = log_mass(jnp.floor((n + 1) * p)) + jnp.log((2.83 + 5.1 / b) * spread)
    many = _by_rejection(key, n * p + 0.5, 0.0248 * b - 0.0873 + 0.01 * p, b, lambda k: log_mass(k) - offset)
    drawn = jnp.where(is_few, few, many)
    drawn = jnp.where(chance > 0.5, trials - drawn, drawn)
    return jnp.where((rarer >= 0) & (trials >= 0), drawn, np.nan).astype(probs.dtype)


@api
def log_gamma(concentration: Tensor) -> Tensor:
    """Logarithms of gamma values of scale 1, differentiable once. A small concentration does not underflow."""
    return _log_gamma(random.next_key(), concentration)


@api
def poisson(rate: Tensor) -> Tensor:
    """Poisson counts, in the dtype of `rate`."""
    return _poisson(random.next_key(), rate)


@api
def binomial(count: Tensor, probs: Tensor) -> Tensor:
    """Binomial counts, in the dtype of `probs`, which has the shape of `count`."""
    return _binomial(random.next_key(), count, probs)
