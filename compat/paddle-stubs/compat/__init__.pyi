# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import nn as nn
from paddle_jax.compat._proxy import disable_torch_proxy as _disable_compat
disable_compat = _disable_compat
from paddle_jax.compat._proxy import disable_torch_proxy as disable_torch_proxy
from paddle_jax.compat._proxy import enable_torch_proxy as _enable_compat
enable_compat = _enable_compat
from paddle_jax.compat._proxy import enable_torch_proxy as enable_torch_proxy
from paddle_jax.compat._functions import equal as equal
from paddle_jax.compat._proxy import extend_torch_proxy_blocked_modules as extend_torch_proxy_blocked_modules
from paddle_jax.compat._functions import max as max
from paddle_jax.compat._functions import median as median
from paddle_jax.compat._functions import min as min
from paddle_jax.compat._functions import nanmedian as nanmedian
from paddle_jax.compat._functions import seed as seed
from paddle_jax.compat._functions import slogdet as slogdet
from paddle_jax.compat._functions import sort as sort
from paddle_jax.compat._functions import split as split
from paddle_jax.compat._functions import unique as unique
def use_compat_guard(*, enable: bool = True, scope: Any = None, silent: bool = False) -> Any: 'Enable or disable the proxy inside a `with` block.'
def use_torch_proxy_guard(*, enable: bool = True, scope: Any = None, silent: bool = False) -> Any: 'Enable or disable the proxy inside a `with` block.'
def __getattr__(name: str) -> Any: ...
