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
    """Adds `coeff * parameter` to the gradient.

    Args:
        coeff: The strength. Pass the object as an optimizer's `weight_decay` or a `ParamAttr`'s `regularizer`.

    Example:
        >>> w = paddle.nn.Parameter(paddle.ones([1]))
        >>> sgd = paddle.optimizer.SGD(0.5, parameters=[w], weight_decay=paddle.regularizer.L2Decay(0.5))
        >>> w.sum().backward()
        >>> sgd.step()
        >>> w.tolist()
        [0.25]
    """
