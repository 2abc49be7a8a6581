"""NumPy rules for the special functions."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...ir.routine import Instruction
from .elementwise import typed
from .native.formulas import ERF_TERMS
from .rules import Form, rule

_SCIPY_NAMES = {
    "erf": "erf", "erfc": "erfc", "erf_inv": "erfinv", "lgamma": "gammaln", "digamma": "psi", "zeta": "zeta",
    "bessel_i0e": "i0e", "bessel_i1e": "i1e", "igamma": "gammainc", "igammac": "gammaincc",
    "regularized_incomplete_beta": "betainc",
}  # fmt: skip
_ERF_TERMS = np.array(ERF_TERMS, np.float32)
# Below this many elements, one call of SciPy beats sixteen of NumPy.
_FEW = 1 << 11


def _single_erf(x: Any) -> Any:
    """Within 3e-7 of erf, relatively, as XLA's is, and several times as fast as SciPy's."""
    squares = (x * x).clip(0, 16)
    total = squares * _ERF_TERMS[0]
    for term, factor in zip(_ERF_TERMS[1:], [squares] * 5 + [x]):
        total += term
        total *= factor
    return np.tanh(total)


def erf(x: Any) -> Any:
    if x.dtype == np.float32 and x.size >= _FEW:
        return _single_erf(x)
    import scipy.special

    return scipy.special.erf(x)


@rule(*_SCIPY_NAMES, elementwise=True)
def _special(instruction: Instruction) -> Form:
    if instruction.primitive.name == "erf" and instruction.results[0].dtype.itemsize <= 4:
        return typed(_single_erf, instruction)
    import scipy.special

    return typed(getattr(scipy.special, _SCIPY_NAMES[instruction.primitive.name]), instruction)


@rule("polygamma")
def _polygamma(instruction: Instruction) -> Form:
    import scipy.special

    dtype = instruction.results[0].dtype
    return lambda n, x: scipy.special.polygamma(n.astype(np.float64), x.astype(np.float64)).astype(dtype)


@rule("igamma_grad_a")
def _igamma_slope(instruction: Instruction) -> Form:
    """SciPy has no such function: it is a sixth-order difference of the smaller tail's logarithm, in float64."""
    import scipy.special

    def slope(a: Any, x: Any) -> Any:
        a, x = a.astype(np.float64), x.astype(np.float64)
        step, is_lower = np.minimum(a, np.sqrt(a)) / 128, scipy.special.gammainc(a, x) < 0.5

        def tail(steps: int) -> Any:
            at = a + steps * step
            return np.where(is_lower, scipy.special.gammainc(at, x), scipy.special.gammaincc(at, x))

        change = sum(weight * np.log(tail(k) / tail(-k)) for k, weight in ((1, 45), (2, -9), (3, 1))) / (60 * step)
        here = tail(0)
        found = np.where(is_lower, here, -here) * change
        return np.where((here < 1e-290) & (a > 0), 0, found).astype(instruction.results[0].dtype)

    return slope
