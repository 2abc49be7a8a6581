"""Functions and layers with PyTorch's arguments and results, where Paddle's own of the same name differ."""

from .. import _lazy
from ._functions import *
from ._functions import __all__
from ._proxy import (
    disable_torch_proxy,
    enable_torch_proxy,
    extend_torch_proxy_blocked_modules,
    use_torch_proxy_guard,
)

enable_compat, disable_compat, use_compat_guard = enable_torch_proxy, disable_torch_proxy, use_torch_proxy_guard
__getattr__ = _lazy.loader(__name__)
