# Written by `python -m tests.api.stubs`.
from paddle.static import Variable as _Variable
from typing import Any as _Any
from typing import overload
Any: _Any
from paddle.framework import Block as Block
Layer: _Any
OldIrGuard: _Any
from paddle.static import Operation as Operation
from paddle.static import Program as Program
from paddle.jit.api import ProgramTranslator as ProgramTranslator
from paddle.jit import StaticFunction as StaticFunction
from paddle.static import Variable as Variable
from paddle.jit import enable_to_static as enable_to_static
from paddle.jit import not_to_static as not_to_static
def unified(fn: _Any = None, *, for_sot: bool = True, for_ast: bool = True) -> _Any: 'Marks code that runs as it is in both modes, which here all code does.'
from paddle.distributed.fleet.utils import unsupported as unsupported
Value = _Variable
