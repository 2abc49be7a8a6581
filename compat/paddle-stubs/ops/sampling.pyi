# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.ops.sampling import Generator as Generator
def bernoulli(x: Tensor, p: float | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '1 with the probability given by each element of `x`, or by `p`, else 0.'
def bernoulli_(x: Tensor, p: Any = 0.5, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with 1 with probability `p`, else 0. A `p` beyond [0, 1] counts as the nearer end.'
def binomial(count: Tensor, prob: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The number of successes in `count` trials of probability `prob`, as int64.'
def cauchy_(x: Tensor, loc: Any = 0, scale: Any = 1, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with Cauchy values.'
def geometric_(x: Tensor, probs: Any, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with `log(u) / log(1 - probs)` for uniform `u`. As in Paddle, it is not rounded up.'
from paddle_jax.ops.sampling import get_cuda_rng_state as get_cuda_rng_state
from paddle_jax.ops.sampling import get_rng_state as get_rng_state
def log_normal(mean: Any = 1.0, std: Any = 2.0, shape: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`exp(normal(mean, std, shape))`.'
def log_normal_(x: Tensor, mean: Any = 1.0, std: Any = 2.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with values whose logarithm is normal.'
from paddle_jax.ops.sampling import seed as _manual_seed
manual_seed = _manual_seed
def multinomial(x: Tensor, num_samples: Any = 1, replacement: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: 'Positions drawn in proportion to the weights in a vector, or in each row of a matrix.'
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`mean + std * randn(shape)`. If either is a tensor, it gives the shape and dtype, and gets a gradient.'
def normal_(x: Tensor, mean: Any = 0.0, std: Any = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'Fill `x` with normal values.'
def poisson(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Poisson counts with the rates `x`, in its dtype.'
def rand(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Uniform on `[0, 1)`.'
def rand_like(input: Tensor, name: str | None = None, *, dtype: Any = None, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'Uniform on `[0, 1)`, shaped like `input`.'
def randint(low: Any = 0, high: Any = None, shape: Any = ..., dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Integers uniform on `[low, high)`, or on `[0, low)` without `high`.'
def randint_like(x: Tensor, low: Any = 0, high: Any = None, dtype: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`randint` with the shape of `x`, and by default its dtype.'
def randn(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1.'
def randn_like(x: Tensor, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1, shaped like `x`.'
def randperm(n: int, dtype: Any = 'int64', name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'The integers below `n` in random order.'
from paddle_jax.ops.sampling import seed as seed
from paddle_jax.ops.sampling import set_cuda_rng_state as set_cuda_rng_state
from paddle_jax.ops.sampling import set_rng_state as set_rng_state
def standard_gamma(x: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Gamma values with the shape parameters `x` and scale 1.'
def standard_normal(shape: Any, dtype: Any = None, name: str | None = None, *, device: Any = None, requires_grad: bool = False, pin_memory: bool = False, out: Any = None) -> Tensor: 'Normal with mean 0 and variance 1.'
def uniform(shape: Any, dtype: Any = None, min: Any = 0, max: Any = 1.0, seed: int = 0, name: str | None = None, *, device: Any = None, requires_grad: bool = False, out: Any = None) -> Tensor: 'Uniform on `[min, max)`. A non-zero `seed` gives the same numbers each time.'
def __getattr__(name: str) -> Any: ...
