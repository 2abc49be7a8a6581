"""`paddle.tensor`: a namespace of the tensor functions that can also be called, like `to_tensor`."""

import sys
from types import ModuleType
from typing import Any

from . import _lazy
from ._core.registry import IN_PLACE
from ._core.tensor import Tensor
from .ops import *  # noqa: F403
from .ops.construction import to_tensor


class _Callable(ModuleType):
    def __call__(
        self, data: Any, dtype: Any = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False
    ) -> Tensor:
        return to_tensor(data, dtype, "gpu_pinned" if pin_memory else device, not requires_grad)


globals().update(IN_PLACE, __path__=[], __getattr__=_lazy.loader(__name__))
sys.modules[__name__].__class__ = _Callable
