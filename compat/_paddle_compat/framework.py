"""Private helpers of `paddle.base.framework` and its neighbours."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

from paddle_jax import Tensor, dtype
from paddle_jax._core import dtypes
from paddle_jax._core.base import flags
from paddle_jax._core.base.recorder import current
from paddle_jax._core.ir.value import Unallocated
from paddle_jax._core.place import current_place
from paddle_jax._core.random import default_generator
from paddle_jax._core.tensor import wrap
from paddle_jax._unsupported import unsupported
from paddle_jax.framework import in_dynamic_mode
from paddle_jax.nn import ParamAttr
from paddle_jax.nn._parameter import Parameter

from .core import GlobalVarGetterSetterRegistry

Variable = Tensor
EagerParamBase = Parameter
in_dygraph_mode = in_dynamic_mode
_current_expected_place = _current_expected_place_ = current_place
_global_flags = GlobalVarGetterSetterRegistry


def in_pir_mode() -> bool:
    return not in_dynamic_mode()


def in_dynamic_or_pir_mode() -> bool:
    """Always: there is no older kind of Program here."""
    return True


def use_pir_api() -> bool:
    return flags.get("FLAGS_enable_pir_api")  # type: ignore[no-any-return]


def convert_dtype(dtype: Any) -> str:
    """The name of a dtype; bfloat16 is "uint16", as in Paddle."""
    name = dtypes.as_numpy(dtype).name
    return "uint16" if name == "bfloat16" else name


def convert_np_dtype_to_dtype_(np_dtype: Any) -> dtype:
    return dtypes.PUBLIC[dtypes.as_numpy(np_dtype)]


IrGraph = unsupported("paddle.framework.IrGraph", "XLA runs its own passes; change the model's Python instead.")


def in_to_static_mode() -> bool:
    """Whether a function is being exported. `to_static` alone watches a real eager run, and does not count."""
    return current.top.exports


in_declarative_mode = in_to_static_mode


def _only_when(allowed: Callable[[], bool], mode: str) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def checked(*args: Any, **kwargs: Any) -> Any:
            if not allowed():
                raise AssertionError(f"{function.__name__}() works only in {mode} mode.")
            return function(*args, **kwargs)

        return checked

    return decorate


dygraph_only = _only_when(in_dynamic_mode, "eager")
static_only = _only_when(in_pir_mode, "static")
non_static_only = _only_when(lambda: in_dynamic_mode() or in_to_static_mode(), "eager")


@contextlib.contextmanager
def _no_check_dy2st_diff() -> Iterator[None]:
    """Views mean the same in both modes here, so there is no check to turn off."""
    yield


_stride_in_no_check_dy2st_diff = _no_check_dy2st_diff


def _create_tensor(
    type: Any = None, name: str | None = None, shape: Any = None, dtype: Any = None, persistable: Any = None
) -> Tensor:
    """A tensor without elements, for an op to write to."""
    tensor = wrap(Unallocated(tuple(shape or ()), dtypes.as_numpy(dtype or "float32")))
    tensor._name, tensor.persistable = name, bool(persistable)
    return tensor


def _manual_program_seed(seed: int) -> None:
    """Programs draw from the global stream, so this seeds that."""
    default_generator.manual_seed(seed)
