"""Mistakes for which Paddle raises one type of exception in some functions, and another in the rest."""


class NotATensorError(ValueError, TypeError):
    """A function was given something else where it needs a Tensor."""


class AxisError(ValueError, IndexError):
    """An axis is out of range."""


class DtypeError(ValueError, TypeError):
    """A Tensor has a dtype that does not fit its purpose."""
