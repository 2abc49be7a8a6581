"""Weight penalties. An optimizer adds their derivative to the gradient; the loss never shows them."""

__all__ = ["L1Decay", "L2Decay"]


class WeightDecayRegularizer:
    """A subclass defines `__call__(param, grad, block)`, which returns the term to add to the gradient."""


class _Decay(WeightDecayRegularizer):
    def __init__(self, coeff: float = 0.0) -> None:
        if coeff is None:
            raise AssertionError(f"{type(self).__name__}: `coeff` must be a number, got None.")
        self._coeff = coeff

    def __str__(self) -> str:
        return f"{type(self).__name__}, coeff={self._coeff:f}"


class L1Decay(_Decay):
    """Adds `coeff * sign(parameter)` to the gradient."""


class L2Decay(_Decay):
    """Adds `coeff * parameter` to the gradient."""
