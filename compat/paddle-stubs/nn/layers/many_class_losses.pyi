# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.many_class_losses import AdaptiveLogSoftmaxWithLoss as AdaptiveLogSoftmaxWithLoss
from paddle_jax.nn.layers.many_class_losses import HSigmoidLoss as HSigmoidLoss
def __getattr__(name: str) -> Any: ...
