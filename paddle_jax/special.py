"""The names that `torch.special` has."""

from .ops import expm1, logsumexp, softmax

__all__ = ["expm1", "logsumexp", "softmax"]
