# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax._core.place import CPUPlace as CPUPlace
from paddle_jax._core.place import CUDAPinnedPlace as CUDAPinnedPlace
from paddle_jax._core.place import CUDAPlace as CUDAPlace
from paddle_jax._core.place import CustomPlace as CustomPlace
from paddle_jax.framework import disable_signal_handler as disable_signal_handler
from paddle_jax.framework import disable_static as disable_static
from paddle_jax.framework import enable_static as enable_static
from paddle_jax._core.dtypes import get_default_dtype as get_default_dtype
from paddle_jax.framework import get_flags as get_flags
from paddle_jax.framework import in_dynamic_mode as in_dynamic_mode
from paddle_jax._core.runtime.grad_mode import no_grad as no_grad
from paddle_jax._core.dtypes import set_default_dtype as set_default_dtype
from paddle_jax.framework import set_flags as set_flags
def __getattr__(name: str) -> Any: ...
