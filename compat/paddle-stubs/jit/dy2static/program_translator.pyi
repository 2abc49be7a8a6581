# Written by `python -m tests.api.stubs`.
from paddle.pir import core as _core
from paddle.static import Variable
from typing import Any
from paddle.jit.api import ProgramTranslator as ProgramTranslator
from paddle.jit import StaticFunction as StaticFunction
from paddle.nn.clip import check_type as check_type
from paddle.base import core as core
from paddle.jit import enable_to_static as enable_to_static
from paddle.utils import flatten as flatten
from paddle.base import framework as framework
from paddle import get_flags as get_flags
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.nn.layer import layers as layers
from paddle.jit.dy2static import logging_utils as logging_utils
paddle: Any
from paddle.base.dygraph.base import param_guard as param_guard
from paddle.framework import use_pir_api as use_pir_api
Value = Variable
ir_static = _core
