# Written by `python -m tests.api.stubs`.
from contextlib import _GeneratorContextManager
from paddle import disable_static
from paddle import enable_static
from paddle import no_grad as _no_grad
from typing import Any
from typing import overload
from paddle.base.dygraph import Tracer as Tracer
from paddle.utils.download import check_and_create_dir as check_and_create_dir
from paddle.base import core as core
from paddle import enable_grad as enable_grad
from paddle.base import framework as framework
from paddle import grad as grad
from paddle.base.dygraph import guard as guard
def in_to_static_mode() -> bool: 'Whether a function is being exported. `to_static` alone watches a real eager run, and does not count.'
from paddle import is_grad_enabled as is_grad_enabled
from paddle import no_grad as no_grad
paddle: Any
def param_guard(parameters: Any) -> _GeneratorContextManager[None]: "A layer's parameters serve in a Program as they are, so there is nothing to swap."
from paddle import set_grad_enabled as set_grad_enabled
disable_dygraph = enable_static
enable_dygraph = disable_static
in_declarative_mode = in_to_static_mode
no_grad_ = _no_grad
