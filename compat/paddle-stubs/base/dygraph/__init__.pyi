# Written by `python -m tests.api.stubs`.
from contextlib import _GeneratorContextManager
from paddle import disable_static
from paddle import enable_static
from paddle import no_grad as _no_grad
from typing import Any
from typing import overload
from . import base as base
from . import generated_tensor_methods_patch as generated_tensor_methods_patch
from . import tracer as tracer
class Tracer:
    ...
    _amp_level: Any
from paddle import grad as grad
def guard(place: Any = None) -> _GeneratorContextManager[None]: '`base.dygraph.guard`: eager mode, with fresh generated names and on `place`, inside a `with` block.'
from paddle import no_grad as no_grad
disable_dygraph = enable_static
enable_dygraph = disable_static
no_grad_ = _no_grad
