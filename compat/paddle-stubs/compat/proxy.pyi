# Written by `python -m tests.api.stubs`.
from paddle import disable_compat
from paddle import enable_compat
from paddle.compat import extend_torch_proxy_blocked_modules as extend_torch_proxy_blocked_modules
from paddle.compat import use_torch_proxy_guard as use_torch_proxy_guard
disable_torch_proxy = disable_compat
enable_torch_proxy = enable_compat
