"""`paddle.tensor`: a namespace of the tensor functions that can also be called, like `to_tensor`.

Example:
    >>> paddle.tensor.concat([paddle.tensor([1, 2]), paddle.tensor([3])]).tolist()
    [1, 2, 3]
"""

import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from . import _lazy, linalg
from ._core.dispatch import staging
from ._core.dispatch.registry import IN_PLACE, METHODS
from ._core.tensor import Tensor
from .ops import *  # noqa: F403
from .ops.construction import to_tensor
from .ops.creation import full


class _Callable(ModuleType):
    def __call__(
        self, data: Any, dtype: Any = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False
    ) -> Tensor:
        return to_tensor(data, dtype, "gpu_pinned" if pin_memory else device, not requires_grad)


def fill_constant(
    shape: Any, dtype: Any, value: Any, force_cpu: bool = False, out: Tensor | None = None,
    name: str | None = None, *, place: Any = None,
) -> Tensor:  # fmt: skip
    """`full`, with Paddle 1's order of arguments."""
    return full(shape, value, dtype, out=out, device=place)  # type: ignore[call-arg]


def create_array(dtype: Any, initialized_list: Sequence[Tensor] | None = None) -> list[Tensor]:
    """A list of tensors, as in Paddle's eager mode."""
    if not isinstance(initialized_list, list | tuple | None):
        raise TypeError(f"create_array takes a list of Tensors, got {type(initialized_list).__name__}.")
    return list(initialized_list or ())


def _position(i: Tensor) -> int:
    """In static mode the position must be the same in every run."""
    known = getattr(i, "_known", None)
    return int(i if known is None or known.dtype == object else known.item())


def array_write(x: Tensor, i: Tensor, array: list[Tensor] | None = None) -> list[Tensor]:
    """Put `x` at position `i` of a list, which may be its end."""
    array, position = [] if array is None else array, _position(i)
    if not 0 <= position <= len(array):
        raise AssertionError(f"array_write: position {position} is outside a list of {len(array)}.")
    array[position : position + 1] = [x]
    return array


def array_read(array: list[Tensor], i: Tensor) -> Tensor:
    """The tensor at position `i` of a list."""
    return array[_position(i)]


def array_length(array: list[Tensor]) -> Any:
    """The length of a list; in static mode, as a tensor."""
    return len(array) if staging.stager() is None else full([1], len(array), "int64")


def _is_offered(member: Any) -> bool:
    return callable(member) and member.__module__.startswith("paddle_jax.")


# Paddle has the function behind every method here.
globals().update({name: each for name, each in METHODS.items() if hasattr(each, "aliases")} | globals())
globals().update({name: getattr(linalg, name) for name in linalg.__all__ if name not in globals()})
globals().update(create_tensor=Tensor.create_tensor, create_parameter=Tensor.create_parameter)  # type: ignore[attr-defined]
del linalg  # `paddle.tensor.linalg` holds more than `paddle.linalg`
globals().update(IN_PLACE, __path__=[], __getattr__=_lazy.loader(__name__))
globals()["__all__"] = [name for name in _lazy.exports(globals()) if _is_offered(globals()[name])]
sys.modules[__name__].__class__ = _Callable
