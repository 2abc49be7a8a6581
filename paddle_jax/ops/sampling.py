"""Random tensors. After `seed`, a program draws the same numbers on every execution path; not Paddle's own."""

import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .._core import dtypes, place, random
from .._core.access import array_of, dtype_of, shape_of, value_of
from .._core.dispatch.checks import require
from .._core.dispatch.convert import as_tensor, from_host
from .._core.dispatch.op import Array, Scalar, namespace, op
from .._core.dispatch.registry import api, delivered
from .._core.dtypes import DTypeLike
from .._core.ir.value import Shape, quietly
from .._core.runtime.grad_mode import grad_mode
from .._core.runtime.tape import state
from .._core.tensor import Tensor
from ._arguments import dtype_or, new_shape, one_int, placed, variadic
from .creation import following, refill

__all__ = [
    "Generator", "bernoulli", "bernoulli_", "binomial", "cauchy_", "geometric_", "get_cuda_rng_state",
    "get_rng_state", "log_normal", "log_normal_", "manual_seed", "multinomial", "normal", "normal_", "poisson",
    "rand", "rand_like", "randint", "randint_like", "randn", "randn_like", "randperm", "seed",
    "set_cuda_rng_state", "set_rng_state", "standard_gamma", "standard_normal", "uniform",
]  # fmt: skip


def seed(seed: int) -> random.Generator:
    """Restart the random stream, which all devices share.

    Args:
        seed: An int. The generators of Python and NumPy need seeds of their own.

    Example:
        >>> _ = paddle.seed(7)
        >>> first = paddle.rand([2]).tolist()
        >>> _ = paddle.seed(7)
        >>> paddle.rand([2]).tolist() == first
        True
    """
    return random.default_generator.manual_seed(seed)


manual_seed = seed


def Generator(device: Any = None) -> random.Generator:
    """The generator behind the random stream; as in Paddle, not a new one."""
    return random.default_generator


def get_rng_state(device: Any = None) -> list[random.GeneratorState]:
    """The position in the random stream, as a list of one state."""
    return [random.default_generator.get_state()]


def set_rng_state(state_list: Sequence[random.GeneratorState], device: Any = None) -> None:
    """Go back to a position that `get_rng_state` gave."""
    if len(state_list) != 1:
        raise ValueError(f"set_rng_state takes a list of one state, got {len(state_list)}.")
    random.default_generator.set_state(state_list[0])


def get_cuda_rng_state() -> list[random.GeneratorState]:
    """`get_rng_state` on a GPU; empty without one."""
    return [] if place.traits().on_host else get_rng_state()


def set_cuda_rng_state(state_list: Sequence[random.GeneratorState]) -> None:
    """Go back to a position that `get_cuda_rng_state` gave."""
    if state_list:
        set_rng_state(state_list)


def _work(key: int, shape: Shape, *rest: Any) -> int:
    return math.prod(shape)


def _precision(dtype: np.dtype) -> np.dtype:
    """The real dtype in which a draw is computed."""
    if dtype not in dtypes.INEXACT:
        raise RuntimeError(f"(NotFound) This distribution needs a floating-point dtype, got {dtype.name}.")
    return dtypes.FLOAT64 if dtype in (dtypes.FLOAT64, dtypes.COMPLEX128) else dtypes.FLOAT32


@op(host=True, work=_work, differentiable=False)
def _uniform(key: Scalar, shape: Shape, dtype: np.dtype, low: Scalar, high: Scalar) -> Array:
    precision = _precision(dtype)
    if dtype in dtypes.COMPLEXES:
        real, imaginary = low + (high - low) * random.uniform(key, (2, *shape), precision)
        return (real + 1j * imaginary).astype(dtype)
    return (low + (high - low) * random.uniform(key, shape, dtype).astype(precision)).astype(dtype)


@op(host=True, work=_work)
def _normal(key: Scalar, shape: Shape, dtype: np.dtype, mean: Array | Scalar, std: Array | Scalar) -> Array:
    if dtype in dtypes.COMPLEXES:
        real, imaginary = random.normal(key, (2, *shape), _precision(dtype)) * math.sqrt(0.5)
        return (mean + std * (real + 1j * imaginary)).astype(dtype)
    return (mean + std * random.normal(key, shape, _precision(dtype))).astype(dtype)


@op(host=True, work=_work)
def _integers(key: Scalar, shape: Shape, dtype: np.dtype, low: Scalar, last: Scalar) -> Array:
    low, last = (namespace(key).asarray(each).astype(np.uint64) for each in (low, last))
    return (random.bits(key, shape) % (last - low + np.uint64(1)) + low).astype(np.int64).astype(dtype)


@op(host=True, work=_work, differentiable=False)
def _by_quantile(key: Scalar, shape: Shape, dtype: np.dtype, law: str, shift: Scalar, scale: Scalar) -> Array:
    xp, fraction = namespace(key), random.uniform(key, shape, _precision(dtype))
    standard = xp.tan(math.pi * (fraction - 0.5)) if law == "cauchy" else -xp.log1p(-fraction)
    return (shift + scale * standard).astype(dtype)


@op(host=True, work=_work, differentiable=False)
def _bernoulli(key: Scalar, shape: Shape, dtype: np.dtype, p: Array | Scalar) -> Array:
    xp = namespace(key)
    chosen = random.uniform(key, shape, _precision(dtype)) < xp.broadcast_to(p, shape).astype(_precision(dtype))
    return chosen.astype(dtype), xp.all((p >= 0) & (p <= 1))


def _like(x: Tensor, dtype: DTypeLike | None = None) -> tuple[int, Shape, np.dtype]:
    """The first three arguments of a draw shaped like `x`."""
    return random.next_key(), shape_of(x), dtype_or(dtype, dtype_of(x))


@api
def uniform(
    shape: Any, dtype: DTypeLike | None = None, min: Any = 0, max: Any = 1.0, seed: int = 0,
    name: str | None = None, *, device: Any = None, requires_grad: bool = False,
) -> Tensor:  # fmt: skip
    """Uniform on `[min, max)`. A non-zero `seed` gives the same numbers each time.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: A dtype or its name; by default `get_default_dtype()`.
        min, max: The bounds. By default 0 and 1.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        out: A tensor to write the result to.

    Example:
        >>> x = paddle.uniform([100], min=2, max=3)
        >>> bool(((x >= 2) & (x <= 3)).all())
        True
    """
    drawn = _uniform(random.next_key(seed), new_shape(shape), dtype_or(dtype), min, max)
    return placed(drawn, device, requires_grad)


@api
@variadic(0)
def rand(
    shape: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """Uniform on `[0, 1)`.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: A dtype or its name; by default `get_default_dtype()`.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.rand([2, 3]).shape
        paddle.Size([2, 3])
    """
    return placed(uniform(shape, dtype), device, requires_grad, pin_memory)


@api
def rand_like(
    input: Tensor, name: str | None = None, *,
    dtype: DTypeLike | None = None, device: Any = None, requires_grad: bool = False,
) -> Tensor:  # fmt: skip
    """Uniform on `[0, 1)`, shaped like `input`."""
    return placed(_uniform(*_like(input, dtype), 0, 1.0), device, requires_grad)


@api(method=True)
def uniform_(x: Tensor, min: Any = 0, max: Any = 1.0, seed: int = 0, name: str | None = None) -> Tensor:
    """Fill `x` with values uniform on `[min, max)`."""
    return refill(x, uniform(shape_of(x), x.dtype, min, max, seed))


@api
@variadic(0)
def randn(
    shape: Any, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """Normal with mean 0 and variance 1.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: A dtype or its name; by default `get_default_dtype()`.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> paddle.randn([2, 3]).shape
        paddle.Size([2, 3])
    """
    drawn = _normal(random.next_key(), new_shape(shape), dtype_or(dtype), 0.0, 1.0)
    return placed(drawn, device, requires_grad, pin_memory)


standard_normal = randn


@api
def randn_like(
    x: Tensor, dtype: DTypeLike | None = None, name: str | None = None, *,
    device: Any = None, requires_grad: bool = False,
) -> Tensor:  # fmt: skip
    """Normal with mean 0 and variance 1, shaped like `x`."""
    return placed(_normal(*_like(x, dtype), 0.0, 1.0), device, requires_grad)


@api
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: str | None = None) -> Tensor:
    """`mean + std * randn(shape)`. If either is a tensor, it gives the shape and dtype, and gets a gradient.

    Args:
        shape: Needed when `mean` and `std` are both numbers.
        out: A tensor to write the result to.

    Example:
        >>> paddle.normal(0.0, 0.1, [2, 3]).shape
        paddle.Size([2, 3])
    """
    if isinstance(mean, Tensor) and isinstance(std, Tensor) and mean.size == std.size:
        std = std.reshape(mean.shape)
    given = [value_of(each) for each in (mean, std) if isinstance(each, Tensor)]
    if given:
        sizes = np.broadcast_shapes(*(each.shape for each in given))
        return _normal(random.next_key(), sizes, given[0].dtype, mean, std)
    if shape is None:
        raise ValueError("normal: give `shape`, or a Tensor as `mean` or `std`.")
    dtype = dtypes.default_complex() if isinstance(mean, complex) else dtypes.default_float()
    return _normal(random.next_key(), new_shape(shape), dtype, mean, std)


@api(method=True)
def normal_(x: Tensor, mean: Any = 0.0, std: Any = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with normal values."""
    return refill(x, _normal(*_like(x), mean, std))


@api
def log_normal(mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: str | None = None) -> Tensor:
    """`exp(normal(mean, std, shape))`."""
    return normal(mean, std, shape).exp()


@api(method=True)
def log_normal_(x: Tensor, mean: Any = 1.0, std: Any = 2.0, name: str | None = None) -> Tensor:
    """Fill `x` with values whose logarithm is normal."""
    return refill(x, _normal(*_like(x), mean, std).exp())


def _positive(name: str, value: Any) -> Any:
    if not value > 0:
        raise ValueError(f"(InvalidArgument) `{name}` must be positive, got {value}.")
    return value


@api(method=True)
def exponential_(x: Tensor, lam: float = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with exponential values of rate `lam`."""
    drawn = _by_quantile(*_like(x), "exponential", 0.0, 1 / _positive("lam", lam))
    with grad_mode(state.grad_enabled and not x.persistable):  # unlike the other fills, Paddle allows it on a leaf
        return delivered(following(x, drawn), x)  # type: ignore[no-any-return]


@api(method=True)
def cauchy_(x: Tensor, loc: Any = 0, scale: Any = 1, name: str | None = None) -> Tensor:
    """Fill `x` with Cauchy values."""
    return refill(x, _by_quantile(*_like(x), "cauchy", 0.0, 1.0) * scale + loc)


@api(method=True)
def geometric_(x: Tensor, probs: Any, name: str | None = None) -> Tensor:
    """Fill `x` with `log(u) / log(1 - probs)` for uniform `u`. As in Paddle, it is not rounded up."""
    rate = -(-as_tensor(probs).astype(x.dtype)).log1p()
    return refill(x, _by_quantile(*_like(x), "exponential", 0.0, 1.0) / rate)


def _bounds(low: Any, high: Any) -> tuple[int, int]:
    """The least and the greatest integer that may be drawn."""
    low, high = (0, one_int(low)) if high is None else (one_int(low), one_int(high))
    if low >= high:
        raise ValueError(f"(InvalidArgument) There is no integer in [{low}, {high}) to draw.")
    return low, high - 1


@api
def randint(
    low: Any = 0,
    high: Any = None,
    shape: Any = [1],  # noqa: B006
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Integers uniform on `[low, high)`, or on `[0, low)` without `high`.

    Args:
        shape: A list of sizes, or a 1-D integer tensor.
        dtype: "int64", the default, or "int32".
        out: A tensor to write the result to.

    Example:
        >>> paddle.randint(0, 10, [2, 3]).shape
        paddle.Size([2, 3])
    """
    return _integers(random.next_key(), new_shape(shape), dtype_or(dtype, dtypes.INT64), *_bounds(low, high))


@api
def randint_like(
    x: Tensor, low: Any = 0, high: Any = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`randint` with the shape of `x`, and by default its dtype."""
    return _integers(*_like(x, dtype), *_bounds(low, high))


@api(method=True)
def random_(x: Tensor, from_: int = 0, to: int | None = None, *, generator: Any = None) -> Tensor:
    """Fill `x` with integers in `[from_, to)`; by default up to the largest that its dtype holds exactly."""
    if generator not in (None, random.default_generator):
        raise NotImplementedError("random_ draws from the global stream only; leave `generator` out.")
    dtype = dtype_of(x)
    if to is None and not from_:
        exact = dtype in dtypes.FLOATS
        to = 2 if dtype == dtypes.BOOL else 2 << jnp.finfo(dtype).nmant if exact else np.iinfo(dtype).max + 1
    return refill(x, _integers(*_like(x), *_bounds(from_, to)))


@api
def randperm(
    n: int, dtype: DTypeLike = "int64", name: str | None = None, *,
    device: Any = None, requires_grad: bool = False, pin_memory: bool = False,
) -> Tensor:  # fmt: skip
    """The integers below `n` in random order.

    Args:
        dtype: int64 by default.
        device: Where the result is put; by default the current device.
        requires_grad: True sets `stop_gradient` to False.
        pin_memory: Put it in host memory that feeds a GPU.
        out: A tensor to write the result to.

    Example:
        >>> sorted(paddle.randperm(4).tolist())
        [0, 1, 2, 3]
    """
    order = quietly(random.bits, random.next_key(), new_shape(one_int(n))).argsort()
    return placed(from_host(order.astype(dtype_or(dtype, dtypes.INT64))), device, requires_grad, pin_memory)


def _coin_flips(x: Tensor, p: Any) -> Tensor:
    result, valid = _bernoulli(*_like(x), p)
    return require(result, valid, IndexError("(OutOfRange) A probability must be in [0, 1]."))


@api
def bernoulli(x: Tensor, p: float | None = None, name: str | None = None) -> Tensor:
    """1 with the probability given by each element of `x`, or by `p`, else 0.

    Args:
        x: Probabilities between 0 and 1. The result has its shape and dtype.
        out: A tensor to write the result to.

    Example:
        >>> paddle.bernoulli(paddle.to_tensor([0.0, 1.0])).tolist()
        [0.0, 1.0]
    """
    return _coin_flips(x, x if p is None else p)


@api(method=True)
def bernoulli_(x: Tensor, p: Any = 0.5, name: str | None = None) -> Tensor:
    """Fill `x` with 1 with probability `p`, else 0. A `p` beyond [0, 1] counts as the nearer end."""
    return refill(x, _bernoulli(*_like(x), p)[0])


@op(host=True, work=lambda key, x, count, replacement: x.size + x.size // x.shape[-1] * count)
def _multinomial(key: Scalar, x: Array, count: int, replacement: bool) -> Array:
    xp, weights = namespace(x), x.reshape(-1, x.shape[-1]).astype(dtypes.FLOAT64)
    valid = ((weights >= 0) & (weights < np.inf)).all() & ((weights > 0).sum(1) >= (replacement or count)).all()
    if replacement or count == 1:
        totals = weights.cumsum(1)
        targets = (1 - random.uniform(key, (len(weights), count), dtypes.FLOAT64)) * totals[:, -1:]
        if count == 1:
            picks = (totals < targets).sum(1)
        elif xp is np:
            picks = np.array([np.searchsorted(*row) for row in zip(totals, targets)])
        else:
            picks = jax.vmap(jnp.searchsorted)(totals, targets)
    else:  # the first to arrive, of exponential clocks that run at the weights' rates
        clocks = -xp.log1p(-random.uniform(key, weights.shape, dtypes.FLOAT64))
        picks = (clocks / weights).argsort(1)[:, :count]
    return picks.reshape(*x.shape[:-1], count).astype(dtypes.INT64), valid


@api(method=True)
def multinomial(x: Tensor, num_samples: Any = 1, replacement: bool = False, name: str | None = None) -> Tensor:
    """Positions drawn in proportion to the weights in a vector, or in each row of a matrix."""
    count, shape = _positive("num_samples", one_int(num_samples)), shape_of(x)
    if len(shape) not in (1, 2) or shape[-1] < (replacement or count):
        raise ValueError(
            f"(InvalidArgument) multinomial: cannot draw {count} from weights of shape {list(shape)}."
        )
    problem = ValueError(
        "(InvalidArgument) multinomial: weights must be finite and non-negative, with at least "
        f"{int(replacement or count)} positive in each row."
    )
    result, valid = _multinomial(random.next_key(), x, count, bool(replacement))
    return require(result, valid, problem)


@op(differentiable=False)
def _nucleus(
    key: Scalar, x: Array, ps: Array, threshold: Array | None, seeds: Array | None, truncated: bool
) -> Array:
    order = jnp.argsort(-x, 1, stable=True)
    ranked = jnp.take_along_axis(x, order, 1).astype(dtypes.FLOAT32)
    before, limit = ranked.cumsum(1) - ranked, ps.reshape(-1, 1)
    # Truncating counts the token that crosses `ps` only with its share below it.
    weights = jnp.where(before < limit, jnp.minimum(ranked, limit - before) if truncated else ranked, 0)
    if threshold is not None:
        weights = jnp.where(ranked >= threshold.reshape(-1, 1), weights, 0)
    if seeds is None:
        fraction = random.uniform(key, (len(x), 1), dtypes.FLOAT32)
    else:
        fraction = jax.vmap(lambda seed: random.uniform(seed, (2,), dtypes.FLOAT32)[1:])(seeds.reshape(-1))
    totals = weights.cumsum(1)
    picks = jnp.take_along_axis(order, (totals < (1 - fraction) * totals[:, -1:]).sum(1, keepdims=True), 1)
    return jnp.take_along_axis(x, picks, 1), picks.astype(dtypes.INT64)


@api(method=True)
def top_p_sampling(
    x: Tensor, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: int = -1,
    k: int = 0, mode: str = "truncated", return_top: bool = False, name: str | None = None,
) -> tuple[Tensor, ...]:  # fmt: skip
    """For each row of probabilities, one draw among the likeliest that add up to `ps`: its probability and index.

    Those below `threshold` are left out. `return_top` adds the values and the indices of the `k` largest.
    """
    if x.ndim != 2 or ps.size != x.shape[0] or mode not in ("truncated", "non-truncated"):
        raise ValueError(
            "(InvalidArgument) top_p_sampling takes a matrix, one `ps` for each row, and the mode 'truncated' or "
            f"'non-truncated'; got shapes {list(x.shape)} and {list(ps.shape)}, and {mode!r}."
        )
    drawn = _nucleus(random.next_key(max(seed + 1, 0)), x, ps, threshold, topp_seed, mode == "truncated")
    return (*drawn, *x.topk(k)) if return_top else drawn


def _drawn_by_numpy(law: str, dtype: np.dtype, *parameters: np.ndarray) -> Tensor:
    """For the laws that need rejection sampling. Their parameters are read, so pending ops run first."""
    draw = getattr(np.random.default_rng(random.next_key()), law)
    return from_host(np.asarray(draw(*parameters)).astype(dtype))


@api
def poisson(x: Tensor, name: str | None = None) -> Tensor:
    """Poisson counts with the rates `x`, in its dtype."""
    return following(x, _drawn_by_numpy("poisson", dtype_of(x), array_of(x).astype(np.float64)))


@api
def standard_gamma(x: Tensor, name: str | None = None) -> Tensor:
    """Gamma values with the shape parameters `x` and scale 1."""
    return _drawn_by_numpy("standard_gamma", dtype_of(x), array_of(x).astype(np.float64))


@api
def binomial(count: Tensor, prob: Tensor, name: str | None = None) -> Tensor:
    """The number of successes in `count` trials of probability `prob`, as int64."""
    trials, chance = array_of(count).astype(np.int64), array_of(prob).astype(np.float64)
    return _drawn_by_numpy("binomial", dtypes.INT64, trials, chance)
