"""Optimizers that wrap another."""

from ... import _lazy
from ...optimizer import LBFGS
from ._averaging import LookAhead, ModelAverage
from ._gradient_merge import GradientMergeOptimizer

__all__ = ["LBFGS", "GradientMergeOptimizer", "LookAhead", "ModelAverage"]
__getattr__ = _lazy.loader(__name__)
