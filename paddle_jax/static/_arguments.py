"""The checks that Paddle makes while a Program is built, where eager mode here is lenient."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.tensor import Tensor

_NO_INTEGERS = frozenset("""
    addmm baddbmm bilinear bmm corrcoef cov cumulative_trapezoid fold frexp gammainc gammaincc inner isclose
    matrix_norm multi_dot multigammaln mv nanmean poisson sinc standard_gamma std tensordot trapezoid var
""".split())  # fmt: skip  # noqa: SIM905
_NO_BOOLEANS = _NO_INTEGERS | frozenset("""
    abs acos acosh amax amin angle argmax argmin argsort asin asinh atan atan2 atanh ceil clip cos cosh cummax
    cummin cumprod digamma dist dot erf erfinv exp expm1 floor frac heaviside hypot i0 i0e i1 i1e kthvalue lgamma
    log log10 log1p log2 logaddexp logcumsumexp logit logsumexp matmul max min mm mode nansum polygamma pow prod
    reciprocal round rsqrt searchsorted sign signbit sin sinh sort sqrt square stanh tan tanh topk trace trunc
""".split())  # fmt: skip  # noqa: SIM905


@functools.cache
def _leading_tensor(function: Callable[..., Any]) -> str | None:
    """The name of the first parameter, if that is annotated as a tensor and nothing else."""
    for name, parameter in inspect.signature(function).parameters.items():
        kind = getattr(parameter.annotation, "__name__", parameter.annotation)
        return name if kind in ("Array", "Tensor") else None
    return None


def check_call(function: Callable[..., Any], args: Sequence[Any], kwargs: dict[str, Any]) -> None:
    """Raise a TypeError if the first argument of a public function is plain data, or of a dtype it refuses."""
    parameter, name = _leading_tensor(function), function.__name__
    first = args[0] if args and parameter else kwargs.get(parameter or "")
    if isinstance(first, int | float | str | list | np.ndarray | np.generic):
        raise TypeError(f"{name}: `{parameter}` must be a Variable, got {type(first).__name__}; use to_tensor().")
    if isinstance(first, Tensor):
        kind = dtypes.as_numpy(first.dtype)
        if name in (_NO_BOOLEANS if kind == dtypes.BOOL else _NO_INTEGERS if kind in dtypes.INTEGERS else ()):
            raise TypeError(f"{name}: `{parameter}` cannot have the dtype {kind.name}; use astype().")
